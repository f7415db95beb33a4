#include "support/made_maps.hpp"
#include "tilereel/outputs.hpp"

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
            layer.blend_mode = static_cast<BlendMode>(1 + random.below(3));
        }
        for (MapObject& object : layer.objects) {
            if (random.below(2) == 0) {
                object.opacity = 0.75;
            }
        }
    });
}

bool one_in(Random& random, Coord count) { return random.below(count) == 0; }

Size random_size(Random& random) { return {3 + random.below(5), 3 + random.below(5)}; }

Sheet random_sheet(Random& random, Size size) {
    Image image(size);
    std::generate(image.row(0), image.row(size.height), [&] { return random_color(random); });
    return new_sheet(std::move(image));
}

void add_random_animations(Random& random, Tileset& tileset) {
    for (TileId id = 0; id < sheet_tiles; ++id) {
        Tile& tile = tileset.tiles.emplace_back(Tile{id});
        for (Coord count = one_in(random, 3) ? 1 + random.below(3) : 0; count > 0; --count) {
            tile.animation.push_back({random.below(sheet_tiles), random.below(4) * 20});
        }
    }
}

void make_tiles_awkward(Random& random, Tileset& tileset) {
    if (one_in(random, 3)) {
        const bool alike = one_in(random, 3);
        tileset.sheet.reset();
        for (Tile& tile : tileset.tiles) {
            tile.sheet = random_sheet(random, alike ? tileset.tile_size : random_size(random));
        }
    }
    tileset.tile_offset = one_in(random, 4) ? random.inside({-3, -3, 7, 7}) : Point{};
    tileset.fit_to_grid = one_in(random, 4);
    tileset.keep_aspect = one_in(random, 4);
    if (one_in(random, 3)) {
        const Vec2 halves = to_vec(random.inside({0, 0, 3, 3}));
        tileset.object_anchor = {halves.x / 2, halves.y / 2};
    }
}

/// Mostly whole.
Vec2 random_place(Random& random, const Rect& range) {
    const Vec2 quarters = to_vec(one_in(random, 4) ? random.inside({0, 0, 4, 4}) : Point{});
    return to_vec(random.inside(range)) + Vec2{quarters.x / 4, quarters.y / 4};
}

Layer random_object_layer(Random& random) {
    Layer layer{.kind = LayerKind::object, .name = "objects", .y_sort = one_in(random, 2)};
    for (Coord count = 1 + random.below(2); count > 0; --count) {
        layer.objects.push_back(
            {.position = random_place(random, {0, 2, 12, 12}),
             .size = one_in(random, 3) ? random_place(random, {2, 2, 12, 12}) : Vec2{},
             .rotation = static_cast<double>(one_in(random, 3) ? random.below(12) * 30 : 0),
             .tile = random_cell(random, false)});
        if (one_in(random, 3)) {
            layer.objects.back().opacity = 0.5;
        }
    }
    return layer;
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
        scene.clips.clips.push_back(std::move(clip));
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

Map random_plain_map(Random& random) {
    Map map{.size = {2 + random.below(3), 2 + random.below(3)},
            .tile_size = random_size(random),
            .render_order = static_cast<RenderOrder>(random.below(4))};
    for (const char* name : {"a.png", "b.png"}) {
        add_random_animations(
            random, map.tilesets.emplace_back(random_tileset(random, map.tile_size, name)));
    }
    for (Coord index = 0, count = 1 + random.below(2); index < count; ++index) {
        map.layers.push_back(
            random_layer(random, map.size, index, map.tile_size.width == map.tile_size.height));
    }
    return map;
}

Map random_awkward_map(Random& random) {
    Map map = random_plain_map(random);
    map.orientation = static_cast<Orientation>(std::max<Coord>(0, random.below(8) - 3));
    map.infinite = one_in(random, 12);
    map.stagger_x = one_in(random, 2);
    map.stagger_even = one_in(random, 2);
    map.hex_side = random.below(4);
    if (map.orientation == Orientation::oblique) {
        map.skew = random.inside({-2, -2, 5, 5});
    }
    make_tiles_awkward(random, map.tilesets[1]);
    if (one_in(random, 4)) {
        map.layers.push_back(random_layer(random, map.size, 2, true));
    }
    if (one_in(random, 3)) {
        map.layers.push_back(random_object_layer(random));
    }
    if (one_in(random, 4)) {
        map.layers.push_back({.kind = LayerKind::image,
                              .name = "image",
                              .image = random_sheet(random, random_size(random)),
                              .repeat_x = one_in(random, 2),
                              .repeat_y = one_in(random, 2)});
    }
    Layer& top = map.layers.back();
    top.visible = !one_in(random, 8);
    if (one_in(random, 3)) {
        top.offset =
            random_place(random, one_in(random, 2) ? Rect{-4, -4, 9, 9} : Rect{0, 0, 1, 1});
    }
    if (one_in(random, 6)) {
        top.blend_mode = static_cast<BlendMode>(1 + random.below(3));
    }
    return map;
}

void add_random_objects(Random& random, Map& clip_map) {
    Layer objects{
        .kind = LayerKind::object, .name = "objects", .z_index = 3, .y_sort = one_in(random, 2)};
    for (Coord id = 1; id <= 4; ++id) {
        MapObject& object = objects.objects.emplace_back(
            MapObject{.id = id,
                      .position = to_vec(random.inside({0, 0, 4, 3})),
                      .size = to_vec(Size{1 + random.below(7), 1 + random.below(3)}),
                      .tile = Cell{0, random.below(sheet_tiles)}});
        if (!one_in(random, 4)) {
            ObjectAnimation& animation = object.animation.emplace();
            animation = {.frame_count = 1 + random.below(4),
                         .frame_duration_ms = static_cast<double>(1 + random.below(4)) * 12.5,
                         .loop = !one_in(random, 3),
                         .random_start_times = one_in(random, 2)};
            animation.frames.resize(one_in(random, 2) ? animation.frame_count : 0);
            std::ranges::generate(animation.frames, [&] { return random.below(12); });
        }
    }
    clip_map.layers.push_back(std::move(objects));
    const Size size{2, 3};
    clip_map.layers.push_back(
        {.kind = LayerKind::image,
         .name = "image",
         .z_index = 4,
         .image = random_sheet(random, size),
         .image_placements = {
             {rect_at({1, 2}, one_in(random, 3) ? Size{5, 4} : size), one_in(random, 2)}}});
}

TileLayerRenderer random_renderer(Random& random, int threads) {
    if (random.below(2) == 0) {
        return TileLayerRenderer(random_tiled_map(random), {}, {.threads = threads});
    }
    const ClipScene scene = random_clip_scene(random, {8, 8});
    return TileLayerRenderer(scene.map, scene.clips, {.threads = threads});
}

RandomSprites::RandomSprites(Random& random, const TileLayerRenderer& renderer, Coord count) {
    for (int kind = 0; kind < 3; ++kind) {
        Image& image = images.emplace_back(Size{1 + random.below(40), 1 + random.below(12)});
        for_each_point(rect_at({}, image.size()), [&](Point at) {
            Color& pixel = image.row(at.y)[at.x];
            pixel = random_color(random);
            pixel.a = kind == 0 ? pixel.a : (pixel.a < 100 ? 0 : 255);
        });
    }
    const auto layers = std::ssize(renderer.layers());
    for (; count > 0; --count) {
        PlacedSprite& sprite = all.emplace_back(PlacedSprite{images[random.below(3)].view()});
        sprite.image.format = static_cast<PixelFormat>(random.below(4));
        sprite.position = to_vec(random.inside(grown(rect_at({}, renderer.size()), 8)));
        sprite.position.y += random.below(3) == 0 ? 0.5 : 0;
        if (const Coord first = random.below(layers + 1); first < layers) {
            sprite.layers = LayerRange{static_cast<std::size_t>(first),
                                       static_cast<std::size_t>(first + 1 + random.below(2))};
        }
        if (random.below(3) == 0) {
            sprite.foot = static_cast<double>(4 * random.below(8));
        }
    }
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

void save_tileset(const Tileset& tileset, const std::filesystem::path& file) {
    Outputs outputs;
    outputs.add_tileset(tileset, file);
    outputs.commit();
}

}  // namespace tilereel::test
