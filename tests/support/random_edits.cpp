#include "support/random_edits.hpp"

namespace tilereel::test {
namespace {

bool chance(Random& random, Coord one_in_so_many) { return random.below(one_in_so_many) == 0; }

/// What make() gives, or now and then nothing.
template <typename Make>
auto perhaps(Random& random, const Make& make) {
    return chance(random, 3) ? std::optional(make()) : std::nullopt;
}

std::size_t any_layer_of(Random& random, const Scene& scene, LayerKind kind) {
    while (true) {
        const LayerInfo& layer = scene.layers()[random.below(std::ssize(scene.layers()))];
        if (layer.kind == kind) {
            return layer.index;
        }
    }
}

Cell any_tile(Random& random, bool flips) {
    return {static_cast<int>(random.below(2)), random.below(sheet_tiles),
            flips_from_bits(flips && chance(random, 3) ? static_cast<unsigned>(random.below(4)) * 4
                                                       : 0)};
}

double any_share(Random& random) { return static_cast<double>(random.below(6)) / 5; }

LayerChange any_layer_change(Random& random) {
    const auto tint = [&] {
        Color color = random_color(random);
        color.a = chance(random, 3) ? color.a : 255;
        return color;
    };
    const auto offset = [&] {
        const Vec2 quarters = to_vec(random.inside({-20, -20, 41, 41}));
        return Vec2{quarters.x / 4, quarters.y / 4};
    };
    return {perhaps(random, [&] { return !chance(random, 4); }),
            perhaps(random, [&] { return any_share(random); }),
            perhaps(random, tint),
            perhaps(random, offset),
            perhaps(random, [&] { return chance(random, 2); }),
            perhaps(random, [&] { return chance(random, 2); })};
}

ObjectChange any_object_change(Random& random, const Scene& scene) {
    const bool is_tiled = scene.map().kind == MapKind::tiled;
    const auto position = [&] {
        return to_vec(random.inside({8, 8, 24, 16})) + Vec2{any_share(random) / 2, 0};
    };
    const auto tile = [&] {
        return chance(random, 6) ? std::nullopt : std::optional(any_tile(random, is_tiled));
    };
    ObjectChange change{
        .position = position(),
        .tile = perhaps(random, tile),
        .visible = perhaps(random, [&] { return !chance(random, 4); }),
        .size = perhaps(random, [&] { return to_vec(random.inside({1, 1, 12, 8})); }),
        .opacity = perhaps(random, [&] { return any_share(random); }),
        .name = perhaps(random, [&] { return "thing " + std::to_string(random.below(3)); })};
    if (is_tiled) {
        change.rotation =
            perhaps(random, [&] { return static_cast<double>(random.below(8) * 45); });
    }
    if (chance(random, 3)) {
        change.properties = {{"y_sort_origin", chance(random, 3) ? Value() : random.below(9) - 4}};
    }
    return change;
}

void edit_objects(Random& random, Scene& scene) {
    if (scene.objects().empty() || chance(random, 3)) {
        ObjectChange fields = any_object_change(random, scene);
        fields.tile = any_tile(random, false);
        scene.add_object(any_layer_of(random, scene, LayerKind::object), fields);
        return;
    }
    const std::int64_t id = scene.objects()[random.below(std::ssize(scene.objects()))]->id;
    if (chance(random, 4)) {
        scene.remove_object(id);
    } else {
        scene.set_object(id, any_object_change(random, scene));
    }
}

void edit_playback(Random& random, const std::string& layer, const Rect& cells, Playback& playback,
                   Milliseconds now) {
    const PlaybackScope scope{.layer = chance(random, 2) ? layer : ""};
    switch (random.below(8)) {
        case 0: return playback.pause(now, scope);
        case 1: return playback.resume(now, scope);
        case 2: return playback.set_speed(now, any_share(random) * 3 - 0.5, {.clip = "flash"});
        case 3: return playback.forget_before(now);
        default:
            playback.trigger({layer, cells, "flash", now, static_cast<AfterClip>(random.below(2)),
                              chance(random, 4) ? "flash" : ""});
    }
}

}  // namespace

WangSet sixteen_shapes(WangType type, bool has_grass) {
    WangSet set{.name = "land", .colors = {{"water"}, {"grass"}}, .type = type};
    for (TileId id = has_grass ? 0 : 1; id < 16; ++id) {
        WangTile& tile = set.tiles.emplace_back(WangTile{id});
        for (int part = 0; part < 4; ++part) {
            const int other = has_grass ? 2 : 0;
            tile.colors.at(2 * part + (type == WangType::corner ? 1 : 0)) =
                (id >> part & 1) != 0 ? 1 : other;
        }
    }
    set.colors.resize(has_grass ? 2 : 1);
    return set;
}

AutotileGroup nine_slice_group(const std::string& name, int tileset, TileId first) {
    AutotileGroup group{name};
    for_each_point({0, 0, 3, 3}, [&](Point at) {
        AutotileRule& rule = group.rules.emplace_back(
            AutotileRule{{}, tileset, {first + at.y * sheet_columns + at.x}});
        for (const Point step : {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
            if (Rect{0, 0, 3, 3}.contains(at + step)) {
                rule.directions.push_back(step);
            }
        }
    });
    return group;
}

ClipScene random_game_map(Random& random) {
    ClipScene made;
    if (chance(random, 3)) {
        made = random_clip_scene(random, {8, 8});
        add_random_objects(random, made.map);
        made.map.autotile_groups = {nine_slice_group("water", 0, 0),
                                    nine_slice_group("grass", 1, 1)};
        made.map.autotile_groups[0].rules[4].tiles.push_back(15);
    } else {
        made.map = chance(random, 2) ? random_tiled_map(random) : random_awkward_map(random);
        made.map.layers.push_back(
            {.kind = LayerKind::object, .name = "things", .y_sort = chance(random, 2)});
        made.map.tilesets[0].wang_sets = {
            sixteen_shapes(static_cast<WangType>(random.below(2)), chance(random, 2))};
        made.map.tilesets[0].tiles.back().collision.objects.push_back({.id = 1, .size = {2, 2}});
    }
    made.clips.clips.push_back(clip_of("flash", {{1, 30}, {6, 30}, {11, 30}}));
    return made;
}

void edit_at_random(Random& random, Scene& scene, Playback& playback, Milliseconds now) {
    const std::size_t layer = any_layer_of(random, scene, LayerKind::tile);
    const Rect whole = rect_at({}, scene.map().size);
    const Point at = random.inside(whole);
    const Rect block = intersect(rect_at(at, {1 + random.below(3), 1 + random.below(3)}), whole);
    std::vector<Gid> gids;
    std::vector<Point> cells;
    for_each_point(block, [&](Point cell) {
        gids.push_back(chance(random, 4) ? 0 : scene.gid_of(any_tile(random, true)));
        cells.push_back(cell);
    });
    switch (random.below(8)) {
        case 0:
            return scene.set_cell(layer, at,
                                  perhaps(random, [&] { return any_tile(random, true); }));
        case 1: return scene.set_cells(layer, block, gids);
        case 2: {
            const std::string& name = scene.terrains()[random.below(std::ssize(scene.terrains()))];
            return scene.set_terrain(
                layer, cells,
                chance(random, 4) ? std::nullopt : std::optional<std::string_view>(name));
        }
        case 3:
        case 4: return edit_objects(random, scene);
        case 5: {
            const auto any = static_cast<std::size_t>(random.below(std::ssize(scene.layers())));
            return chance(random, 8) ? scene.set_layer_visible(any, chance(random, 2))
                                     : scene.set_layer(any, any_layer_change(random));
        }
        default: return edit_playback(random, scene.layers()[layer].name, block, playback, now);
    }
}

}  // namespace tilereel::test
