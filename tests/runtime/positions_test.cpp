#include "support/made_maps.hpp"

namespace tilereel::test {
namespace {

TEST(CellAt, FindsTheSquareDiamondOrHexagonThatHoldsAPoint) {
    struct Grid {
        Orientation orientation;
        bool stagger_x;
        std::vector<Vec2> outline;  // Of a cell of 16 x 12.
    };
    const std::vector<Vec2> diamond{{8, 0}, {16, 6}, {8, 12}, {0, 6}};
    for (const Grid& grid : std::vector<Grid>{
             {Orientation::orthogonal, false, {{0, 0}, {16, 0}, {16, 12}, {0, 12}}},
             {Orientation::oblique, false, {{-4, 0}, {12, 2}, {16, 14}, {0, 12}}},
             {Orientation::isometric, false, diamond},
             {Orientation::staggered, false, diamond},
             {Orientation::staggered, true, diamond},
             {Orientation::hexagonal, false, {{8, 0}, {16, 4}, {16, 8}, {8, 12}, {0, 8}, {0, 4}}},
             {Orientation::hexagonal,
              true,
              {{6, 0}, {10, 0}, {16, 6}, {10, 12}, {6, 12}, {0, 6}}}}) {
        for_seeds(300, [&](Random& random) {
            const TileLayerRenderer renderer(Map{.size = {5, 4},
                                                 .tile_size = {16, 12},
                                                 .layers = {{.offset = {-7, 3}}},
                                                 .orientation = grid.orientation,
                                                 .stagger_x = grid.stagger_x,
                                                 .stagger_even = random.below(2) == 0,
                                                 .hex_side = 4,
                                                 .skew = {4, 2}});
            const Vec2 point = to_vec(random.inside({-60, -60, 200, 200})) + Vec2{0.31, 0.47};
            const Point cell = renderer.cell_at(point);
            const Shape shape{ShapeKind::polygon, grid.outline};
            ASSERT_TRUE(shape.contains(point - to_vec(corner(renderer.cell_rect(cell)))))
                << word_for(grid.orientation);
            ASSERT_EQ(renderer.cell_at(point + Vec2{-7, 3}, 0), cell);
        });
    }
}

TEST(Pick, FindsTheLastThingThatChangesAPixel) {
    for_seeds(40, [](Random& random) {
        Map map = random_awkward_map(random);
        std::erase_if(map.layers,
                      [](const Layer& layer) { return layer.kind == LayerKind::image; });
        TileLayerRenderer renderer(map);
        const RandomSprites sprites(random, renderer, 2);
        const RenderOptions options{.time = random.below(500) * 1ms,
                                    .camera = {-1.5, 2.25},
                                    .sprites = sprites.all,
                                    .zoom = random.below(2) == 0 ? 1 : 2.5};
        const Image whole = picture(renderer, options);
        for (int count = 0; count < 40; ++count) {
            const Point pixel = random.inside(rect_at({}, whole.size()));
            const std::optional<DetailedItem> hit = renderer.pick(pixel, options);
            ASSERT_EQ(hit.has_value(), whole.row(pixel.y)[pixel.x].a != 0);
            if (hit && !hit->placed) {
                RenderOptions above = options;
                above.sprites = {};
                above.layers = {hit->layer, hit->layer + 1};
                ASSERT_NE(picture(renderer, above).row(pixel.y)[pixel.x].a, 0);
            }
        }
    });
}

/// One tileset of 8 x 4 tiles, whose only pixels that show are those inside its colliders.
Map map_with_colliders(const std::vector<Rect>& boxes) {
    Map map{.size = {4, 4}, .tile_size = {8, 4}, .layers = {{.name = "walls"}}};
    Image image({8, 4 * std::ssize(boxes)});
    Tileset tileset{.tile_size = {8, 4}};
    for (const Rect& box : boxes) {
        const TileId id = std::ssize(tileset.tiles);
        for_each_point(intersect(box, {0, 0, 8, 4}),
                       [&](Point at) { image.row(4 * id + at.y)[at.x] = {9, 9, 9, 255}; });
        const MapObject shape{
            .name = "box", .position = to_vec(corner(box)), .size = to_vec(box.size())};
        tileset.tiles.push_back({.id = id});
        if (!box.empty()) {
            tileset.tiles.back().collision.objects = {shape};
        }
    }
    tileset.sheet = new_sheet(std::move(image));
    tileset.sheet->path = "a.png";
    map.tilesets = {tileset};
    return map;
}

TEST(Pick, PassesThroughClearPixelsAndHiddenLayers) {
    Map map = map_with_colliders({{0, 0, 8, 4}, {0, 0, 2, 2}});
    map.layers[0].cells.set({1, 1}, Cell{0, 0});
    map.layers.push_back({.kind = LayerKind::object,
                          .objects = {{.id = 7, .position = {8, 8}, .tile = Cell{0, 1}}}});
    TileLayerRenderer renderer(map);
    EXPECT_EQ(renderer.pick({9, 5}).value_or(DetailedItem{}).object, 7);
    EXPECT_EQ(renderer.pick({10, 5}).value_or(DetailedItem{}).cell, (Point{1, 1}));
    EXPECT_FALSE(renderer.pick({7, 5}));
    renderer.set_layer_visible(1, false);
    EXPECT_EQ(renderer.pick({9, 5}).value_or(DetailedItem{}).cell, (Point{1, 1}));
}

TEST(Colliders, CoverThePixelsThatAreDrawnHoweverTheirTilesAreLaid) {
    for_seeds(60, [](Random& random) {
        Map map = map_with_colliders({{1, 0, 3, 2}, {5, 1, 3, 3}});
        map.orientation = static_cast<Orientation>(random.below(3));
        map.tilesets[0].tile_offset = random.inside({-3, -3, 7, 7});
        map.layers[0].offset = to_vec(random.inside({-3, -3, 7, 7}));
        const auto any_cell = [&] {
            return Cell{0, random.below(2),
                        flips_from_bits(2 * static_cast<unsigned>(random.below(8)))};
        };
        map.layers[0].cells.set(random.inside({0, 0, 4, 4}), any_cell());
        map.layers.push_back({.kind = LayerKind::object,
                              .objects = {{.position = {12, 12},
                                           .size = {16, 12},
                                           .rotation = 90 * static_cast<double>(random.below(4)),
                                           .tile = any_cell()}}});
        TileLayerRenderer renderer(map);
        renderer.set_cell(0, random.inside({0, 0, 4, 4}), any_cell());
        const Image whole = picture(renderer);
        for_each_point(rect_at({}, whole.size()), [&](Point at) {
            const Vec2 middle = to_vec(at) + Vec2{0.4, 0.4};
            ASSERT_EQ(renderer.colliders({middle.x, middle.y, 0.2, 0.2}).empty(),
                      whole.row(at.y)[at.x].a == 0);
        });
    });
}

TEST(Colliders, ReachOutOfTheirTilesAndStayOnHiddenLayers) {
    Map map = map_with_colliders({{-30, 0, 4, 4}});
    map.layers[0].cells.set({3, 1}, Cell{});
    map.layers[0].visible = false;
    TileLayerRenderer renderer(map);
    const std::vector<PlacedCollider> found = renderer.colliders({-5, 5, 1, 1});
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].collider.shape.bounds(), (Bounds{-6, 4, 4, 4}));
    EXPECT_EQ(found[0].collider.name, "box");
    EXPECT_EQ(found[0].cell, (Point{3, 1}));
    EXPECT_TRUE(renderer.colliders({-2, 4, 4, 4}).empty());
    EXPECT_TRUE(renderer.colliders({-5, 5, 1, 1}, {.layers = {1, 2}}).empty());
}

TEST(Colliders, FollowTheFrameOnShow) {
    Map map = map_with_colliders({{0, 0, 8, 4}, {0, 0, 1, 1}, {}, {0, 0, 2, 2}});
    map.tilesets[0].tiles[0].animation = {{0, 100}, {1, 100}, {2, 100}};
    map.tilesets[0].tiles[3].animation = {{3, 100}, {2, 100}};
    map.layers[0].cells.set({0, 0}, Cell{0, 0});
    map.layers[0].cells.set({0, 1}, Cell{0, 3});
    TileLayerRenderer renderer(map, ClipSet{.clips = {clip_of("open", {{1, 50}, {2, 50}})}});
    Playback playback;
    playback.trigger({"walls", {0, 1, 1, 1}, "open", 1000ms});
    const auto tiles_at = [&](Milliseconds time) {
        std::vector<TileId> tiles;
        for (const PlacedCollider& each :
             renderer.colliders({0, 0, 8, 8}, {.time = time, .playback = &playback})) {
            tiles.push_back(each.tile);
        }
        return tiles;
    };
    using Tiles = std::vector<TileId>;
    EXPECT_EQ(tiles_at(0ms), (Tiles{0, 3}));
    EXPECT_EQ(tiles_at(100ms), (Tiles{1, 3}));  // Tile 3 alone has any in its loop, so they stay.
    EXPECT_EQ(tiles_at(200ms), (Tiles{3}));
    EXPECT_EQ(tiles_at(1000ms), (Tiles{1, 1}));
    EXPECT_EQ(tiles_at(1200ms), (Tiles{0}));
}

}  // namespace
}  // namespace tilereel::test
