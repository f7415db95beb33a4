#include "support/random_edits.hpp"

namespace tilereel::test {
namespace {

/// 8 x 8 cells of `fill`, or empty ones, with a wang set on tileset 0.
Map wang_map(const WangSet& set, std::optional<TileId> fill = 0) {
    Map map = flat_map({8, 8});
    map.kind = MapKind::tiled;
    map.tilesets[0].wang_sets = {set};
    for_each_point({0, 0, 8, fill ? 8 : 0},
                   [&](Point at) { map.layers[0].cells.set(at, Cell{0, *fill}); });
    return map;
}

/// Each row's tiles as hexadecimal digits, with "." for none and "|" between rows.
std::string tile_digits(const Scene& scene, const Rect& cells) {
    std::string text;
    for_each_point(cells, [&](Point at) {
        const std::optional<Cell> cell = scene.get_tile_at(0, at);
        text += at.x == cells.x && at.y > cells.y ? "|" : "";
        text += cell ? "0123456789abcdef"[cell->tile] : '.';
    });
    return text;
}

void paint_block(Scene& scene, const Rect& block, std::optional<std::string_view> terrain) {
    std::vector<Point> cells;
    for_each_point(block, [&](Point at) { cells.push_back(at); });
    scene.set_terrain(0, cells, terrain);
}

TEST(Terrain, ACornerSetGivesACellAllFourCorners) {
    Scene scene(wang_map(sixteen_shapes(WangType::corner)));
    EXPECT_EQ(scene.terrains(), (std::vector<std::string>{"water", "grass"}));
    paint_block(scene, {1, 1, 2, 1}, "water");
    EXPECT_EQ(tile_digits(scene, {0, 0, 5, 3}), "26640|3ffc0|19980");
    EXPECT_EQ(scene.get_terrain(0, {1, 1}), "water");
    EXPECT_EQ(scene.get_terrain(0, {0, 1}), "grass");
    paint_block(scene, {4, 1, 1, 1}, "water");
    EXPECT_EQ(std::pair(tile_digits(scene, {3, 1, 1, 1}), scene.get_terrain(0, {3, 1})),
              std::pair(std::string("f"), std::optional<std::string>("grass")));
    EXPECT_EQ(Scene(scene.to_map()).get_terrain(0, {3, 1}), "water");
    scene.set_cell(0, {1, 1}, Cell{1, 0});
    EXPECT_EQ(scene.get_terrain(0, {1, 1}), std::nullopt);
    paint_block(scene, {7, 7, 1, 1}, "water");
    EXPECT_EQ(tile_digits(scene, {6, 6, 3, 3}), "26.|3f.|...");
    EXPECT_EQ(codes(scene.warnings()), codes({}));
}

TEST(Terrain, AnEdgeJoinsTwoCellsOfOneTerrain) {
    Scene scene(wang_map(sixteen_shapes(WangType::edge)));
    paint_block(scene, {1, 1, 1, 1}, "water");
    EXPECT_EQ(tile_digits(scene, {0, 1, 3, 1}), "000");
    EXPECT_EQ(scene.get_terrain(0, {1, 1}), "water");
    Scene loaded(scene.map());
    loaded.apply(scene.changes());
    paint_block(loaded, {2, 1, 1, 2}, "water");
    EXPECT_EQ(tile_digits(loaded, {0, 1, 4, 2}), "02c0|0010");
    Scene saved(loaded.to_map());
    paint_block(saved, {3, 1, 1, 1}, "water");
    EXPECT_EQ(tile_digits(saved, {0, 1, 4, 2}), "02e8|0010");
}

TEST(Terrain, ErasingGivesAnOverlayItsShoresBack) {
    Scene corners(wang_map(sixteen_shapes(WangType::corner, false), std::nullopt));
    paint_block(corners, {1, 1, 3, 1}, "water");
    EXPECT_EQ(tile_digits(corners, {0, 0, 6, 3}), "26664.|3fffc.|19998.");
    paint_block(corners, {3, 1, 1, 1}, std::nullopt);
    EXPECT_EQ(tile_digits(corners, {0, 0, 6, 3}), "264...|3fc...|198...");
    paint_block(corners, {1, 1, 2, 1}, std::nullopt);
    EXPECT_EQ(corners.changes(), Scene(corners.map()).changes());

    Scene edges(wang_map(sixteen_shapes(WangType::edge, false), std::nullopt));
    paint_block(edges, {0, 0, 4, 1}, "water");
    paint_block(edges, {2, 0, 1, 1}, std::nullopt);
    EXPECT_EQ(tile_digits(edges, {0, 0, 4, 1}), "28..");
    EXPECT_EQ(edges.get_terrain(0, {3, 0}), "water");
}

Map random_terrain_map(Random& random) {
    Map map =
        wang_map(sixteen_shapes(static_cast<WangType>(random.below(2)), random.below(2) == 0));
    WangSet& set = map.tilesets[0].wang_sets[0];
    if (random.below(3) == 0) {
        set.type = WangType::mixed;
        for (WangTile& tile : set.tiles) {
            std::ranges::generate(tile.colors, [&] { return static_cast<int>(random.below(3)); });
        }
    }
    std::erase_if(set.tiles,
                  [&](const WangTile& tile) { return tile.tile > 1 && random.below(4) == 0; });
    map.tilesets[0].transformations = {random.below(2) == 0, false, random.below(2) == 0};
    map.orientation = static_cast<Orientation>(random.below(3));
    map.stagger_x = random.below(2) == 0;
    if (random.below(3) == 0) {
        map.kind = MapKind::clip_map;
        map.autotile_groups = {nine_slice_group("water", 0, 0), nine_slice_group("grass", 1, 0)};
        map.autotile_groups[0].rules[4].tiles.push_back(15);
        map.autotile_groups[0].rules[4].subcases = {{{{0, -1}}, {14, 13}}};
    }
    for_each_point({0, 0, 8, 8}, [&](Point at) {
        if (random.below(3) == 0) {
            map.layers[0].cells.set(at, Cell{static_cast<int>(random.below(2)), random.below(16)});
        } else if (random.below(3) == 0) {
            map.layers[0].cells.erase(at);
        }
    });
    return map;
}

TEST(Terrain, TheOrderAndTheNumberOfCallsDoNotMatter) {
    for_seeds(400, [](Random& random) {
        Scene at_once(random_terrain_map(random));
        Scene one_by_one = at_once.copy();
        std::vector<Point> cells(1 + random.below(50));
        std::ranges::generate(cells, [&] { return random.inside({0, 0, 8, 8}); });
        at_once.set_terrain(0, cells, "water");
        while (!cells.empty()) {
            std::swap(cells.back(), cells[random.below(std::ssize(cells))]);
            const std::size_t count = std::min<std::size_t>(cells.size(), 1 + random.below(2));
            one_by_one.set_terrain(0, std::span(cells).last(count), "water");
            cells.resize(cells.size() - count);
            if (random.below(8) == 0) {
                one_by_one.apply(one_by_one.changes());
            }
        }
        ASSERT_EQ(one_by_one.get_cells(0, {-2, -2, 12, 12}),
                  at_once.get_cells(0, {-2, -2, 12, 12}));
        for_each_point({0, 0, 8, 8}, [&](Point at) {
            ASSERT_EQ(one_by_one.get_terrain(0, at), at_once.get_terrain(0, at));
        });
    });
}

TEST(Terrain, VariantsFollowTheirProbability) {
    WangSet set = sixteen_shapes(WangType::corner);
    set.tiles[5].colors = set.tiles[10].colors = set.tiles[15].colors;
    Map map = wang_map(set);
    map.size = {100, 100};
    map.tilesets[0].tiles = {{.id = 5, .probability = 0.25}, {.id = 10, .probability = 0}};
    Scene scene(map);
    paint_block(scene, {0, 0, 100, 100}, "water");
    const std::string digits = tile_digits(scene, {0, 0, 100, 100});
    EXPECT_NEAR(static_cast<double>(std::ranges::count(digits, '5')), 2000, 120);
    EXPECT_EQ(std::ranges::count(digits, 'a'), 0);
}

TEST(Terrain, FlipsFillInWhereTheTilesetAllowsThem) {
    WangSet set = sixteen_shapes(WangType::corner);
    std::erase_if(set.tiles, [](const WangTile& tile) { return tile.tile > 3 && tile.tile < 15; });
    Map map = wang_map(set);
    Scene lacking(map);
    paint_block(lacking, {1, 1, 3, 1}, "water");
    paint_block(lacking, {1, 5, 3, 1}, "water");
    EXPECT_EQ(codes(lacking.warnings()), std::vector<std::string>(5, "missing-terrain-tile"));
    EXPECT_TRUE(std::ranges::any_of(lacking.warnings(), [](const Diagnostic& warning) {
        return warning.message.ends_with(
            "top right: grass, bottom right: water, bottom left: water, top left: grass");
    }));
    EXPECT_EQ(tile_digits(lacking, {2, 0, 1, 1}), "2");

    map.tilesets[0].transformations = {.rotate = true, .prefer_untransformed = true};
    Scene turning(map);
    paint_block(turning, {1, 1, 1, 1}, "water");
    EXPECT_EQ(turning.get_tile_at(0, {1, 0}), (Cell{0, 3, {.horizontal = true, .diagonal = true}}));
    EXPECT_EQ(turning.get_tile_at(0, {2, 1}), (Cell{0, 3, {.horizontal = true, .vertical = true}}));
    EXPECT_EQ(turning.get_tile_at(0, {0, 0}), (Cell{0, 2}));
    EXPECT_EQ(codes(turning.warnings()), codes({}));
}

TEST(Terrain, AnAmbiguousNameNeedsItsSet) {
    Map map = wang_map(sixteen_shapes(WangType::corner));
    map.tilesets[1].wang_sets = {sixteen_shapes(WangType::corner, false)};
    map.tilesets[1].wang_sets[0].name = "canal";
    Scene scene(map);
    EXPECT_EQ(scene.terrains(), (std::vector<std::string>{"land/water", "grass", "canal/water"}));
    EXPECT_THROW(paint_block(scene, {1, 1, 1, 1}, "water"), std::invalid_argument);
    EXPECT_THROW(paint_block(scene, {1, 1, 1, 1}, "lava"), std::invalid_argument);
    paint_block(scene, {1, 1, 1, 1}, "canal/water");
    EXPECT_EQ(scene.get_tile_at(0, {1, 1}), (Cell{1, 15}));
    paint_block(scene, {1, 1, 1, 1}, "land/grass");
    EXPECT_EQ(scene.get_terrain(0, {1, 1}), "grass");
}

TEST(Terrain, DugWaterPlaysInStepAndBlocksTheWay) {
    Map map = wang_map(sixteen_shapes(WangType::corner));
    map.tilesets[0].tiles = {
        {.id = 15, .animation = {{15, 50}, {14, 50}}, .collision = {{{.size = {1, 1}}}}}};
    map.layers[0].cells.set({6, 6}, Cell{0, 15});
    Scene scene(map);
    paint_block(scene, {1, 1, 1, 1}, "water");
    EXPECT_EQ(present(scene.inspect(0, {1, 1}, 60ms)).tile, 14);
    EXPECT_EQ(present(scene.inspect(0, {6, 6}, 60ms)).tile, 14);
    EXPECT_EQ(scene.colliders({0, 0, 3, 3}, {60ms}).at(0).cell, (Point{1, 1}));
}

TEST(Terrain, AutotileRulesChooseByNeighborsOfTheSameGroup) {
    Map map = flat_map({8, 8});
    map.autotile_groups = {nine_slice_group("pond", 0, 0)};
    map.autotile_groups[0].rules[4].subcases = {{{{-1, 0}}, {15}}};
    map.layers[0].cells.set({7, 7}, cell_playing("ripple", 1));
    Scene scene(map, ClipSet{{clip_of("ripple", {{1, 50}, {3, 50}})}});
    paint_block(scene, {0, 0, 4, 3}, "pond");
    EXPECT_EQ(tile_digits(scene, {0, 0, 5, 3}), "0112.|45f6.|899a.");
    EXPECT_EQ(scene.get_terrain(0, {7, 7}), "pond");
    EXPECT_EQ(present(scene.inspect(0, {1, 0})).clip, "ripple");
    EXPECT_EQ(present(scene.get_tile_at(0, {0, 0})).autotile_group, "pond");
    paint_block(scene, {0, 0, 1, 3}, std::nullopt);
    EXPECT_EQ(tile_digits(scene, {0, 0, 5, 3}), ".012.|.456.|.89a.");
    EXPECT_EQ(present(scene.inspect(0, {1, 0})).clip, "");
    EXPECT_EQ(codes(scene.warnings()), codes({}));

    paint_block(scene, {6, 7, 1, 1}, "pond");  // No rule is for a row that is one cell high.
    EXPECT_EQ(tile_digits(scene, {6, 7, 2, 1}), "01");
    EXPECT_EQ(codes(scene.warnings()), std::vector<std::string>(2, "missing-terrain-tile"));
}

}  // namespace
}  // namespace tilereel::test
