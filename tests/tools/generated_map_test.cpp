#include <algorithm>
#include <map>
#include <set>

#include "support/made_maps.hpp"
#include "tilereel/description.hpp"
#include "tilereel/world.hpp"

// What a generated map gives a game: walls, links, feet and the names of animations.
namespace tilereel::test {
namespace {

constexpr Coord cell_side = 4;
constexpr TileId only_tile = 1;

/// The type of each layer of an element, and its rows, with # for a tile.
using DrawnParts = std::vector<std::pair<std::string, std::vector<std::string>>>;

/// A composite whose elements are all made of `only_tile`, which is opaque. Each is placed twice.
Map composite_of(const std::map<std::string, DrawnParts>& elements) {
    Random random(1);
    Map composite{.size = {32, 32},
                  .tile_size = {cell_side, cell_side},
                  .tilesets = {random_tileset(random, {cell_side, cell_side}, "a.png")}};
    composite.tilesets[0].tiles = {{.id = 0, .properties = {{"key", "groundTile"}}},
                                   {.id = 2, .properties = {{"key", "pathTile"}}}};
    for (const auto& [name, parts] : elements) {
        for (const auto& [type, rows] : parts) {
            Layer layer{.name = name, .properties = {{"quantity", 2}}};
            layer.name += "-001-" + type;
            for_each_point({0, 0, std::ssize(rows[0]), std::ssize(rows)}, [&](Point at) {
                if (rows[at.y][at.x] == '#') {
                    layer.cells.set(at, Cell{0, only_tile});
                }
            });
            composite.layers.push_back(std::move(layer));
        }
    }
    return composite;
}

Map generated_from(const Map& composite, Value::Object keys = {}, std::uint64_t seed = 1) {
    keys.emplace_back("mapSize", Value::Object{{"mapWidth", 30}, {"mapHeight", 44}});
    return generate(composite, {std::move(keys)}, {.seed = seed});
}

World village_world(std::uint64_t seed, const Value& keys = {}) {
    return build_world(
        load_editor_state(source_folder() / "examples/village/session-editor-state.json"),
        {.seed = seed, .name = "town"}, {keys});
}

LayerRange standing_layers(const Map& map) {
    const auto is_standing = [](const Layer& layer) {
        const Value* group = find_property(layer.properties, "sort_group");
        return group != nullptr && group->text() == "standing";
    };
    const auto first = std::ranges::find_if(map.layers, is_standing);
    EXPECT_TRUE(first != map.layers.end() && std::all_of(first, map.layers.end(), is_standing));
    return {static_cast<std::size_t>(first - map.layers.begin()), map.layers.size()};
}

const Layer& layer_called(const Map& map, const std::string& name) {
    return map.layers.at(std::ranges::find(map.layers, name, &Layer::name) - map.layers.begin());
}

/// The topmost painted cell of a layer, and of those the leftmost.
Point first_cell(const Map& map, const std::string& layer) {
    Point first{map.size.width, map.size.height};
    layer_called(map, layer).cells.for_each([&](Point at, CellGrid::Id) {
        first = std::pair(at.y, at.x) < std::pair(first.y, first.x) ? at : first;
    });
    return first;
}

/// For a hero of three cells who stands in the middle of `cell`: whether each of them shows, from
/// the head down, as in "x.x".
std::string seen_of_hero(const Map& map, Point cell) {
    constexpr Color skin{255, 0, 255, 255};
    const Coord side = map.tile_size.height;
    Image hero({1, 3 * side - 1});
    for (Coord y = 0; y < hero.size().height; ++y) {
        hero.row(y)[0] = skin;
    }
    const Point head{cell.x * side + side / 2, (cell.y - 2) * side};
    const std::array sprites{PlacedSprite{hero.view(), to_vec(head), standing_layers(map)}};
    TileLayerRenderer renderer(map);
    const Image image = picture(renderer, {.sprites = sprites});
    std::string seen;
    for (Coord row = 0; row < 3; ++row) {
        seen += image.row(head.y + row * side + side * 2 / 3)[head.x] == skin ? 'x' : '.';
    }
    return seen;
}

Value::Object far_apart() {
    return {{"minimumDistanceFromBorders", 3}, {"minimumElementsFreeSpaceAround", 3}};
}

TEST(GeneratedFeet, AHeroIsBehindOrBeforeAWholeTree) {
    const Map composite = composite_of({{"tree",
                                         {{"over-player", {"###", "###", "###", "...", "..."}},
                                          {"collisions", {"...", "...", "...", ".#.", "..."}},
                                          {"base", {"...", "...", "...", "...", "###"}}}}});
    for (const int factor : {1, 2}) {
        Value::Object keys = far_apart();
        keys.emplace_back("factor", factor);
        const Map map = generated_from(composite, keys);
        const Point crown = first_cell(map, "tree-001-over-player");
        EXPECT_EQ(seen_of_hero(map, crown + Point{1, 0}), "xx.");
        EXPECT_EQ(seen_of_hero(map, crown + Point{1, 2}), "...");
        EXPECT_EQ(seen_of_hero(map, crown + Point{0, 3}), "..x");
        EXPECT_EQ(seen_of_hero(map, crown + Point{0, 4}), "xxx");
        EXPECT_EQ(seen_of_hero(map, crown + Point{1, 4}), "xxx");
    }
}

TEST(GeneratedFeet, EachPieceOfOneElementHasItsOwn) {
    const Map map = generated_from(
        composite_of({{"room",
                       {{"collisions", {"#", "#", ".", ".", "#", ".", "."}},
                        {"over-player", {".", ".", ".", "#", ".", ".", "."}},
                        {"collisions-below-player", {".", ".", ".", ".", ".", ".", "#"}}}}}),
        far_apart());
    const Point wall = first_cell(map, "room-001-collisions");
    EXPECT_EQ(seen_of_hero(map, wall + Point{0, 2}), "xxx");
    EXPECT_EQ(seen_of_hero(map, wall + Point{0, 3}), "xx.");
    EXPECT_EQ(seen_of_hero(map, wall + Point{0, 6}), "xxx");
}

TEST(GeneratedFeet, WhatTouchesNoWallStandsOnTheLowestTile) {
    const Map map = generated_from(
        composite_of({{"palm", {{"over-player", {"#", ".", "."}}, {"base", {".", "#", "#"}}}}}),
        far_apart());
    const Point crown = first_cell(map, "palm-001-over-player");
    EXPECT_EQ(seen_of_hero(map, crown + Point{0, 2}), ".xx");
    EXPECT_EQ(seen_of_hero(map, crown + Point{0, 3}), "xxx");
}

TEST(GeneratedFeet, AnOriginThatTheCompositeStatesIsKept) {
    Map composite = composite_of({{"cloud", {{"over-player", {"#", "#"}}}}});
    composite.layers[0].properties.push_back({"y_sort_origin", 1000});
    const Map by_layer = generated_from(composite, far_apart());
    composite.layers[0].properties.pop_back();
    composite.tilesets[0].tiles.push_back(
        {.id = only_tile, .properties = {{"y_sort_origin", 1000}}});
    for (const Map& map : {by_layer, generated_from(composite, far_apart())}) {
        EXPECT_EQ(seen_of_hero(map, first_cell(map, "cloud-001-over-player") + Point{0, 2}), "..x");
    }
}

TEST(GeneratedFeet, TheVillagesRoofsHideAHeroButItsDoorsAndPondDoNot) {
    const Map town = village_world(3, Value::Object{{"minimumDistanceFromBorders", 3}}).maps[0].map;
    const Point roof = first_cell(town, "cottage-001-over-player");
    EXPECT_EQ(seen_of_hero(town, roof + Point{1, 0}), "xx.");
    EXPECT_EQ(seen_of_hero(town, roof + Point{1, 2}), "xxx");
    EXPECT_EQ(seen_of_hero(town, roof + Point{0, 3}), "xxx");
    EXPECT_EQ(seen_of_hero(town, first_cell(town, "pond-collisions-s0") + Point{1, 2}), "xxx");
}

TEST(GeneratedFeet, SortingLeavesThePictureAsItIs) {
    const std::array types{"base", "collisions", "over-player", "collisions-over-player", "shadow"};
    for_seeds(25, [&](Random& random) {
        Map composite = composite_of({});
        for (Coord index = 0; index < 9; ++index) {
            Layer layer{.name = "thing-00" + std::to_string(index / 3),
                        .properties = {{"quantity", 2}}};
            layer.name += std::string("-") + types.at(random.below(std::ssize(types)));
            for (Coord count = 0; count < 10; ++count) {
                layer.cells.set(random.inside({0, 0, 3, 5}), Cell{0, random.below(sheet_tiles)});
            }
            composite.layers.push_back(std::move(layer));
        }
        const Value::Object pond{
            {"spotTile", 4}, {"isElement", random.below(2) == 0}, {"depth", random.below(9)}};
        const Map map = generated_from(
            composite, {{"groundSpots", Value::Object{{"pond", pond}}},
                        {"autoMergeLayersByKeys", Value::Array{types.at(random.below(5)), "002"}}});
        const Image clear({1, 1});
        const std::array sprites{PlacedSprite{clear.view(), {9, 9}, standing_layers(map)}};
        TileLayerRenderer renderer(map);
        EXPECT_TRUE(picture(renderer, {.sprites = sprites}) == picture(renderer));
        EXPECT_EQ(map.tilesets.size(), 1U);
        EXPECT_EQ(codes(map.warnings), std::vector<std::string>{});
    });
}

TEST(GeneratedFeet, EachCopyOfAnAnimatedTileStartsWithItselfAsReldensNeeds) {
    Map composite = composite_of({{"fall", {{"collisions", {"#", "#", "#"}}}}});
    composite.tilesets[0].tiles.push_back({.id = only_tile,
                                           .properties = {{"baked_clip", "water"}},
                                           .animation = {{only_tile, 70}, {3, 30}}});
    const Map map = generated_from(composite);
    int copies = 0;
    for (const Tile& tile : map.tilesets.at(0).tiles) {
        if (!tile.animation.empty()) {
            ++copies;
            EXPECT_EQ(tile.animation.size(), 2U);
            EXPECT_EQ(tile.animation[0], (TileFrame{tile.id, 70}));
            EXPECT_EQ(description_of(tile.properties)["baked_clip"].text(), "water");
        }
    }
    EXPECT_EQ(copies, 3);
}

bool is_wall(const Map& map, Point cell) {
    return std::ranges::any_of(map.layers, [&](const Layer& layer) {
        const Value* collides = find_property(layer.properties, "collides");
        return collides != nullptr && *collides == Value(true) && layer.cells.at(cell) != nullptr;
    });
}

std::set<std::pair<Coord, Coord>> walkable_from(const Map& map, Point start) {
    std::set<std::pair<Coord, Coord>> reached;
    for (std::vector<Point> pending{start}; !pending.empty();) {
        const Point at = pending.back();
        pending.pop_back();
        if (rect_at({}, map.size).contains(at) && !is_wall(map, at) &&
            reached.emplace(at.x, at.y).second) {
            pending.insert(pending.end(), {at + Point{1, 0}, at + Point{-1, 0}, at + Point{0, 1},
                                           at + Point{0, -1}});
        }
    }
    return reached;
}

TEST(GeneratedWalls, CollideAndLeaveAWayFromEachArrivalToEachDoor) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const Value keys = Value::Object{{"isBorderWalkable", seed % 2 == 1}};
        for (const auto& [name, map] : village_world(seed, keys).maps) {
            for (const Layer& layer : map.layers) {
                EXPECT_EQ(description_of(layer.properties)["collides"].truthy(),
                          layer.name.find("collisions") != std::string::npos);
            }
            const MapLinks links = links_of(map);
            ASSERT_FALSE(links.arrivals.empty() || links.doors.empty());
            for (const Arrival& arrival : links.arrivals) {
                const auto reached = walkable_from(map, arrival.cell);
                for (const Door& door : links.doors) {
                    EXPECT_TRUE(reached.contains({door.cell.x, door.cell.y})) << name << seed;
                }
            }
        }
    }
}

/// Tiled keeps the last property of each name.
void drop_repeated_properties(Map& map) {
    for (Layer& layer : map.layers) {
        Properties kept;
        std::ranges::copy_if(layer.properties, std::back_inserter(kept), [&](const Property& each) {
            return find_property(layer.properties, each.name) == &each.value;
        });
        layer.properties = std::move(kept);
    }
}

TEST(GeneratedLinks, HaveEveryCellOfAWideDoorHoweverTheMapWasSaved) {
    const Map map = generated_from(composite_of({{"barn", {{"change-points", {"##.#"}}}}}),
                                   {{"blockMapBorder", true},
                                    {"entryPosition", "down-middle"},
                                    {"entryPositionSize", 3},
                                    {"entryPositionFrom", "road"}});
    const MapLinks links = links_of(map);
    for (const char* target : {"road", "map-barn-001-n0", "map-barn-001-n1"}) {
        EXPECT_EQ(std::ranges::count(links.doors, target, &Door::to), 3) << target;
    }
    const TemporaryFolder folder;
    for (const char* file : {"a.tmj", "b.tmx"}) {
        save_map(map, folder.path / file);
        Map loaded = load_map(folder.path / file);
        EXPECT_EQ(links_of(loaded), links);
        drop_repeated_properties(loaded);
        EXPECT_EQ(links_of(loaded), links);

        for (Layer& layer : loaded.layers) {
            layer.cells.erase(links.doors[0].cell);
        }
        EXPECT_EQ(links_of(loaded).doors, std::vector(links.doors.begin() + 1, links.doors.end()));
    }
}

TEST(GeneratedLinks, AreDescribedForScripts) {
    const Value cell = Value::Object{{"x", 1}, {"y", 2}};
    const Value door = Value::Object{{"to", "inn"}, {"cell", cell}};
    const Value arrival =
        Value::Object{{"from", "road"}, {"cell", cell}, {"position", "up"}, {"isDefault", true}};
    const Value expected =
        Value::Object{{"doors", Value::Array{door}}, {"arrivals", Value::Array{arrival}}};
    EXPECT_EQ(description_of(MapLinks{{{"inn", {1, 2}}}, {{"road", {1, 2}, "up", true}}}),
              expected);
}

std::optional<CellInfo> first_shown(const Map& map, const std::string& layer, Milliseconds time,
                                    const Playback& playback) {
    const Scene scene(map);
    return scene.inspect(present(scene.find_layer(layer)).first, first_cell(map, layer), time,
                         &playback);
}

TEST(GeneratedAnimations, KeepTheirNamesSoThatAGameCanPauseOne) {
    const TemporaryFolder folder;
    save_world(village_world(3), folder.path / "town.json");
    const Map town = load_map(folder.path / "town.json");
    const Map room = load_map(folder.path / "town-cottage-001-n0.json");
    Playback playback;
    EXPECT_EQ(present(first_shown(town, "torch-001-collisions", 250ms, playback)).frame, 2);
    playback.pause(150ms, {.clip = "torch"});
    const CellInfo torch = present(first_shown(town, "torch-001-collisions", 250ms, playback));
    EXPECT_EQ(torch.clip, "torch");
    EXPECT_EQ(torch.frame, 1);
    EXPECT_EQ(codes(Scene(town).check(playback)), std::vector<std::string>{});
    EXPECT_EQ(present(first_shown(room, "hearth-001-collisions", 250ms, playback)).frame, 2);
    playback.set_speed(0ms, 0.5, {.clip = "hearth"});
    EXPECT_EQ(present(first_shown(room, "hearth-001-collisions", 250ms, playback)).frame, 1);
}

TEST(GeneratedAnimations, AMisspeltNameAndATriggerAreWarnedOf) {
    const Scene town(village_world(3).maps[0].map);
    Playback playback;
    playback.pause(0ms, {.clip = "troch"});
    playback.trigger({"ground", {0, 0, 1, 1}, "torch"});
    const Diagnostics warnings = town.check(playback);
    ASSERT_EQ(codes(warnings), (std::vector<std::string>{"unknown-clip", "unknown-clip"}));
    EXPECT_EQ(warnings[0].hint, "did you mean 'torch'?");
    EXPECT_NE(warnings[1].hint.find("can only be paused"), std::string::npos);
}

TEST(BakedClips, KeepTheirNames) {
    Map map = flat_map();
    map.layers[0].cells.set({0, 0}, cell_playing("wave"));
    const ClipSet clips{{clip_of("wave", {{1, 100}, {2, 100}})}};
    Playback playback;
    playback.pause(50ms, {.clip = "wave"});
    for (const Map& baked : {convert_to_tiled(map, clips), optimize(map, {}, clips).map}) {
        const CellInfo shown = present(first_shown(baked, "ground", 150ms, playback));
        EXPECT_EQ(shown.clip, "wave");
        EXPECT_EQ(shown.frame, 0);
    }
}

}  // namespace
}  // namespace tilereel::test
