#include "support/made_maps.hpp"

#include <random>

namespace tilereel::test {
namespace {

Cell random_cell(Random& random, bool diagonal) {
    const auto flips = static_cast<unsigned>(random.below(3) == 0 ? random.below(8) * 2 : 0);
    return {static_cast<int>(random.below(2)), random.below(sheet_tiles),
            flips_from_bits(diagonal ? flips : flips & 12U)};
}

Layer random_layer(Random& random, Size size, Coord index, bool diagonal) {
    Layer layer{.name = "layer " + std::to_string(index), .z_index = random.below(3)};
    for_each_point(rect_at({}, size), [&](Point at) {
        if (random.below(index + 1) == 0) {
            layer.cells.set(at, random_cell(random, diagonal));
        }
    });
    return layer;
}

void add_skew_and_blending(Random& random, Map& map) {
    if (map.orientation == Orientation::orthogonal && random.below(4) == 0) {
        map.orientation = Orientation::oblique;
        map.skew = random.inside({-5, -3, 11, 7});
    }
    for_each_layer(map.layers, [&](Layer& layer) {
        if (layer.kind != LayerKind::group && random.below(4) == 0) {
            layer.extra.set("mode", word_for(static_cast<BlendMode>(1 + random.below(3))));
        }
        for (MapObject& object : layer.objects) {
            if (random.below(2) == 0) {
                object.extra.set("opacity", 0.75);
            }
        }
    });
}

}  // namespace

Color random_color(Random& random) {
    const auto byte = [&] { return static_cast<std::uint8_t>(random.below(256)); };
    return {byte(), byte(), byte(), byte()};
}

Tileset random_tileset(Random& random, Size tile, const std::string& path) {
    Image image({tile.width * sheet_columns, tile.height * sheet_columns});
    for_each_point(rect_at({}, image.size()), [&](Point at) {
        const Coord row = at.y / tile.height;
        Color color = random_color(random);
        const std::array<int, 4> alphas{255, color.a < 128 ? 0 : 255, color.a, 0};
        color.a = static_cast<std::uint8_t>(alphas.at(row < 3 ? row : at.x / tile.width));
        image.row(at.y)[at.x] = color;
    });
    Sheet sheet = new_sheet(std::move(image));
    sheet.path = path;
    return {.name = path, .sheet = sheet, .tile_size = tile};
}

Map flat_map(Size size) {
    Map map{.kind = MapKind::clip_map,
            .size = size,
            .tile_size = {1, 1},
            .layers = {{.name = "ground"}}};
    for (const auto& [path, first] : {std::pair{"a.png", 0}, std::pair{"b.png", 100}}) {
        Image image({sheet_tiles, 1});
        for (int tile = 0; tile < sheet_tiles; ++tile) {
            image.row(0)[tile] = {static_cast<std::uint8_t>(first + tile), 0, 0, 255};
        }
        Sheet sheet = new_sheet(std::move(image));
        sheet.path = path;
        map.tilesets.push_back({.sheet = sheet, .tile_size = {1, 1}});
    }
    return map;
}

TileAnimClip clip_of(const std::string& name,
                     const std::vector<std::pair<TileId, double>>& frames) {
    TileAnimClip clip{.name = name};
    for (const auto& [tile, duration] : frames) {
        clip.frames.push_back({"a.png", tile, duration});
    }
    return clip;
}

Cell cell_playing(const std::string& clip, TileId tile) {
    return {.tile = tile, .properties = {{"anim_clip", clip}}};
}

ClipScene random_clip_scene(Random& random, Size tile) {
    ClipScene scene{{.kind = MapKind::clip_map,
                     .size = {3 + random.below(8), 2 + random.below(6)},
                     .tile_size = tile},
                    {}};
    Map& map = scene.map;
    map.tilesets = {random_tileset(random, tile, "a.png"), random_tileset(random, tile, "b.png")};
    map.tilesets[1].stride =
        StrideAnimation{1 + random.below(3), 60, random.below(5) - 1, random.below(2) == 0};
    for (int index = 0; index < 4; ++index) {
        TileAnimClip clip{.name = "clip " + std::to_string(index),
                          .loop = random.below(3) > 0,
                          .mode = static_cast<ClipMode>(random.below(3)),
                          .direction = static_cast<ClipDirection>(random.below(3))};
        for (Coord count = 1 + random.below(4); count > 0; --count) {
            clip.frames.push_back({random.below(2) == 0 ? "a.png" : "b",
                                   random.below(sheet_tiles + 2),
                                   static_cast<double>(1 + random.below(4)) * 12.5});
        }
        map.tilesets[0].tiles.push_back({index * TileId{4}, {{"anim_clip", clip.name}}});
        scene.clips.parsed_clips.push_back(std::move(clip));
    }
    for (Coord index = 0; index < 3; ++index) {
        Layer& layer = map.layers.emplace_back(
            random_layer(random, map.size, index, tile.width == tile.height));
        Cell special = cell_playing("clip " + std::to_string(random.below(5)), 1);
        special.properties.push_back({"anim_offset_ms", random.below(200) - 50});
        layer.cells.set(random.inside(rect_at({}, map.size)), special);
    }
    return scene;
}

Map random_tiled_map(Random& random) {
    Map map{.size = {2 + random.below(6), 2 + random.below(6)},
            .tile_size = {8, 4},
            .orientation = static_cast<Orientation>(std::max<Coord>(0, random.below(7) - 3)),
            .render_order = static_cast<RenderOrder>(random.below(4)),
            .infinite = random.below(4) == 0,
            .stagger_x = random.below(2) == 0,
            .hex_side = 2};
    map.tilesets = {random_tileset(random, {8, 4}, "a.png"),
                    random_tileset(random, {8, 4 + random.below(2) * 3}, "b.png")};
    map.tilesets[1].tile_offset = {random.below(2), random.below(2)};
    for (Tileset& tileset : map.tilesets) {
        for (TileId id = 0; id < sheet_tiles; id += 1 + random.below(4)) {
            Tile& tile = tileset.tiles.emplace_back(Tile{id});
            for (Coord count = random.below(4); count > 0; --count) {
                tile.animation.push_back({random.below(sheet_tiles), random.below(6) * 20});
            }
            if (random.below(3) == 0) {
                tile.properties.push_back({"solid", true, "bool"});
            }
        }
    }
    Layer group{.kind = LayerKind::group,
                .name = "group",
                .opacity = 0.5,
                .offset = to_vec(random.inside({-2, -2, 5, 5}))};
    group.layers.push_back(random_layer(random, map.size, 1, true));
    Layer objects{.kind = LayerKind::object, .name = "objects"};
    objects.objects.push_back({.position = {9.5, 10},
                               .size = {11, 7},
                               .rotation = 30,
                               .tile = random_cell(random, false)});
    map.layers = {random_layer(random, map.size, 0, true), group, objects};
    map.layers[0].encoding = static_cast<CellEncoding>(random.below(6));
    add_skew_and_blending(random, map);
    return map;
}

Image picture(TileLayerRenderer& renderer, const RenderOptions& options) {
    Image image(renderer.size());
    renderer.render(image.view(), options);
    return image;
}

std::vector<int> reds(TileLayerRenderer& renderer, Milliseconds time, const Playback* playback) {
    const Image image = picture(renderer, {.time = time, .playback = playback});
    std::vector<int> values(image.size().width);
    std::transform(image.row(0), image.row(1), values.begin(),
                   [](Color color) { return color.a > 0 ? color.r : -1; });
    return values;
}

std::vector<std::string> codes(const Diagnostics& diagnostics) {
    std::vector<std::string> list(diagnostics.size());
    std::transform(diagnostics.begin(), diagnostics.end(), list.begin(),
                   [](const Diagnostic& each) { return each.code; });
    return list;
}

TemporaryFolder::TemporaryFolder()
    : path(std::filesystem::temp_directory_path() /
           ("tilereel-" + std::to_string(std::random_device()()))) {
    std::filesystem::create_directory(path);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code error;
    std::filesystem::remove_all(path, error);
}

}  // namespace tilereel::test
