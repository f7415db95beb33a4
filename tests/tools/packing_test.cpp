#include "io/json/json_parser.hpp"
#include "runtime/model/pictures.hpp"
#include "support/made_maps.hpp"
#include "tilereel/objects.hpp"
#include "tilereel/outputs.hpp"

// What packing and converting keep beside the pictures of cells.
namespace tilereel::test {
namespace {

Image enlarged_picture(const Image& small, Coord scale) {
    Image large({small.size().width * scale, small.size().height * scale});
    copy_enlarged(small, rect_at({}, small.size()), large, {}, scale);
    return large;
}

ClipScene scene_with_parts(Random& random) {
    ClipScene scene = random_clip_scene(random);
    Map& map = scene.map;
    map.render_scale = std::array{1.0, 2.0, 1.5, 0.75, 1.3}.at(random.below(5));
    add_random_objects(random, map);
    for (Coord count = random.below(3); count > 0; --count) {
        map.layers.back().image_placements.push_back(
            {rect_at(random.inside({0, 0, 8, 8}), {1 + random.below(9), 1 + random.below(9)}),
             random.below(2) == 0});
    }
    for (Layer& layer : map.layers) {
        layer.opacity = std::array{1.0, 0.5, 0.8, 3.0}.at(random.below(4));
        layer.visible = random.below(6) > 0;
        layer.z_index = random.below(4);
    }
    return scene;
}

TEST(ClipMapParts, ArePackedAndConvertedExactlyOrTurnedOff) {
    for_seeds(80, [](Random& random) {
        const ClipScene scene = scene_with_parts(random);
        const ClipMapParts parts{random.below(4) > 0, random.below(4) > 0, random.below(4) > 0};
        TileLayerRenderer source(scene.map, scene.clips,
                                 {.layer_opacity = parts.layer_opacity,
                                  .object_layers = parts.object_layers,
                                  .image_layers = parts.image_layers});
        for (const Map& result :
             {optimize(scene.map, {.verify = true, .parts = parts}, scene.clips).map,
              convert_to_tiled(scene.map, scene.clips, {.parts = parts}),
              convert_to_tiled(scene.map, scene.clips, {.for_phaser = true, .parts = parts})}) {
            TileLayerRenderer made(result);
            for (const Milliseconds time : {0ms, 30ms, 1010ms}) {
                EXPECT_TRUE(picture(source, {time}) == picture(made, {time}));
            }
        }
    });
}

Map map_with_image(Size size, const ImagePlacement& placement) {
    Map map = flat_map(size);
    Image image({3, 2});
    for_each_point({0, 0, 3, 2}, [&](Point at) {
        image.row(at.y)[at.x] = {static_cast<std::uint8_t>(40 * at.x + at.y), 0, 0, 255};
    });
    map.layers.push_back({.kind = LayerKind::image,
                          .name = "sky",
                          .image = new_sheet(std::move(image)),
                          .image_placements = {placement}});
    return map;
}

TEST(ClipMapParts, ARepeatedImageTakesFewObjects) {
    const Map map = map_with_image({1100, 520}, {{1, 2, 1099, 515}, true});
    const Optimized packed = optimize(map, {.verify = true});
    EXPECT_EQ(codes(packed.map.warnings), std::vector<std::string>{});
    EXPECT_EQ(packed.map.layers[1].objects.size(), 6U);
    EXPECT_THROW(
        static_cast<void>(optimize(map_with_image({1, 1}, {{0, 0, 1 << 30, 1 << 30}, true}))),
        Error);
}

TEST(ClipMapParts, AnImageBecomesTilesForPhaser) {
    const Map result =
        convert_to_tiled(map_with_image({9, 9}, {{1, 2, 7, 5}}), {}, {.for_phaser = true});
    EXPECT_EQ(codes(result.warnings), std::vector<std::string>{});
    EXPECT_EQ(result.layers.back().name, "sky tiles");
    EXPECT_EQ(result.layers.back().cells.count(), 35);
}

TEST(ClipMapParts, AnImageOverTooManyCellsStaysAnObjectForPhaser) {
    const Map result =
        convert_to_tiled(map_with_image({600, 400}, {{0, 0, 600, 400}}), {}, {.for_phaser = true});
    EXPECT_EQ(codes(result.warnings), std::vector<std::string>{"not-in-phaser"});
    EXPECT_EQ(result.layers.back().objects.size(), 1U);
}

TEST(ClipMapParts, AnImageThatIsPlacedNowhereStaysHidden) {
    Map map = map_with_image({9, 9}, {});
    map.layers[1].image_placements.clear();
    map.layers[0].visible = false;
    EXPECT_FALSE(optimize(map, {.verify = true}).map.layers[1].visible);
}

TEST(ClipMapParts, AnObjectKeepsItsFootAndItsTilesProperties) {
    Map map = flat_map();
    map.render_scale = 2;
    map.tilesets[0].tiles = {{3, {{"y_sort_origin", 5}, {"kind", "tree"}}}};
    map.layers.push_back(
        {.kind = LayerKind::object,
         .objects = {{.size = {2, 1}, .tile = Cell{0, 3}, .properties = {{"kind", "oak"}}}}});
    EXPECT_EQ(convert_to_tiled(map).layers[1].objects[0].properties,
              (Properties{{"kind", "oak"}, {"y_sort_origin", 5}}));
}

TEST(ClipMapParts, AClipFindsASheetThatIsNamedObjects) {
    Map map = flat_map();
    for_each_sheet(
        map, [](Sheet& sheet) { sheet.path = sheet.path == "a.png" ? "objects.png" : sheet.path; });
    map.layers[0].cells.set({1, 0}, cell_playing("c"));
    map.layers.push_back(
        {.kind = LayerKind::object, .objects = {{.size = {1, 1}, .tile = Cell{1, 3}}}});
    const TileAnimClip clip{.name = "c", .frames = {{"objects", 7}}};
    TileLayerRenderer packed(optimize(map, {}, ClipSet{.clips = {clip}}).map);
    EXPECT_EQ(reds(packed, 0ms)[1], 7);
}

void expect_triggers_alike(const ClipScene& scene, TileLayerRenderer& packed, int scale) {
    TileLayerRenderer source(scene.map, scene.clips, {.layer_opacity = true});
    for (const TileAnimClip& clip : scene.clips.clips) {
        Playback playback;
        for (const LayerInfo& layer : source.layers()) {
            playback.trigger({.layer = layer.name,
                              .cells = {0, 0, 20, 20},
                              .clip = clip.name,
                              .next_clip = clip.name});
        }
        for (Milliseconds time = 0ms; time < 400ms; time += 25ms) {
            const RenderOptions moment{.time = time, .playback = &playback};
            EXPECT_TRUE(enlarged_picture(picture(source, moment), scale) == picture(packed, moment))
                << clip.name << " at " << time.count();
        }
    }
}

TEST(TriggeredClips, PlayOnThePackedMapAsOnTheSource) {
    for_seeds(24, [](Random& random) {
        ClipScene scene = random_clip_scene(random);
        if (random.below(2) == 0) {
            scene.map = random_plain_map(random);
            scene.map.tilesets.push_back(
                random_tileset(random, scene.map.tile_size, "unpainted.png"));
        }
        const std::string first = scene.map.tilesets[0].sheet.value_or(Sheet{}).path;
        const std::string last = scene.map.tilesets.back().sheet.value_or(Sheet{}).path;
        scene.clips.clips.push_back({.name = "door",
                                     .frames = {{first, 13, 30},
                                                {last, 2, 30},
                                                {"map.png", 0, 30},
                                                {last, 99, 30},
                                                {last, 9, 30}},
                                     .direction = static_cast<ClipDirection>(random.below(3))});
        const int scale = 1 + static_cast<int>(random.below(2));
        const Optimized result = optimize(scene.map,
                                          {.extrude = static_cast<int>(random.below(3)),
                                           .max_size = random.below(2) == 0 ? 30 * scale : 4096,
                                           .scale = scale,
                                           .verify = true},
                                          scene.clips);
        TileLayerRenderer in_memory(result.map, ClipSet{result.sidecar.clips});
        expect_triggers_alike(scene, in_memory, scale);

        const TemporaryFolder folder;
        Outputs outputs;
        outputs.add_map(result.map, folder.path / "map.tmj", result.sidecar);
        outputs.commit();
        TileLayerRenderer saved(load_map(folder.path / "map.tmj"),
                                {.tile_clips = find_tileanims(folder.path)});
        expect_triggers_alike(scene, saved, scale);
    });
}

ClipScene scene_with_a_door() {
    ClipScene scene{flat_map(),
                    ClipSet{.clips = {clip_of("waves", {{1, 50}, {2, 50}}),
                                      clip_of("door", {{5, 50}, {6, 50}}),
                                      clip_of("door", {{9, 50}}),
                                      {.name = "elsewhere", .frames = {{"other.png", 0}}}}}};
    scene.map.layers[0].cells.set({0, 0}, cell_playing("waves"));
    return scene;
}

TEST(TriggeredClips, OnlyThoseThatCanPlayAreKeptUnlessTheyAreDropped) {
    const ClipScene scene = scene_with_a_door();
    const Optimized kept = optimize(scene.map, {}, scene.clips);
    ASSERT_EQ(kept.sidecar.clips.size(), 2U);
    EXPECT_EQ(kept.sidecar.clips[1].name, "door");
    EXPECT_EQ(kept.sidecar.clips[1].frames.size(), 2U);
    const Optimized dropped = optimize(scene.map, {.drop_unused_clips = true}, scene.clips);
    EXPECT_TRUE(dropped.sidecar.clips.empty());
    EXPECT_EQ(dropped.tiles_after, 3);
    EXPECT_EQ(kept.tiles_after, 5);
    EXPECT_TRUE(optimize(scene.map).sidecar.clips.empty());
}

TEST(TriggeredClips, AFrameKeepsItsColliders) {
    ClipScene scene = scene_with_a_door();
    scene.map.tilesets[0].tiles = {{.id = 5, .collision = {.objects = {{.size = {1, 1}}}}}};
    const Optimized result = optimize(scene.map, {}, scene.clips);
    TileLayerRenderer packed(result.map, ClipSet{result.sidecar.clips});
    Playback playback;
    playback.trigger({.layer = "ground", .cells = {0, 0, 1, 1}, .clip = "door"});
    EXPECT_EQ(packed.colliders({0, 0, 1, 1}, {.time = 0ms, .playback = &playback}).size(), 1U);
    EXPECT_EQ(packed.colliders({0, 0, 1, 1}, {.time = 50ms, .playback = &playback}).size(), 0U);
}

TEST(TriggeredClips, ConvertingNamesThoseThatItsNewSheetsLack) {
    ClipScene scene = scene_with_a_door();
    scene.clips.clips.resize(2);
    const Map plain = convert_to_tiled(scene.map, scene.clips);
    EXPECT_EQ(codes(plain.warnings), std::vector<std::string>{});
    TileLayerRenderer renderer(plain, scene.clips);
    Playback playback;
    playback.trigger({.layer = "ground", .cells = {0, 0, 1, 1}, .clip = "door"});
    EXPECT_EQ(reds(renderer, 50ms, &playback)[0], 6);

    const Diagnostics warnings =
        convert_to_tiled(scene.map, scene.clips, {.for_phaser = true}).warnings;
    ASSERT_EQ(codes(warnings), std::vector<std::string>{"not-converted"});
    EXPECT_TRUE(warnings[0].message.ends_with(": 'door'"));
}

TEST(Optimize, EachFrameKeepsItsColliders) {
    for_seeds(60, [](Random& random) {
        Map map = flat_map({6, 1});
        map.kind = MapKind::tiled;
        TileAnimClip clip = clip_of("spikes", {{0, 10}, {1 + random.below(3), 10}, {4, 10}});
        clip.mode = ClipMode::random_start_times;
        clip.loop = random.below(3) > 0;
        map.tilesets[1].sheet = map.tilesets[0].sheet;  // The same pictures with other colliders.
        for (Tileset& tileset : map.tilesets) {
            for (TileId id = 0; id < 6; ++id) {
                Tile& tile = tileset.tiles.emplace_back(Tile{.id = id});
                if (random.below(3) == 0) {
                    tile.collision.objects = {{.id = 1 + id, .size = {1, 1}}};
                }
            }
            tileset.tiles[5].animation = {{5, 10}, {random.below(5), 10}};
        }
        map.tilesets[0].tiles[0].properties = {{"anim_clip", "spikes"}};
        for (Coord x = 0; x < 6; ++x) {
            map.layers[0].cells.set(
                {x, 0},
                x < 3 ? Cell{} : Cell{static_cast<int>(x % 2), x < 5 ? 5 : random.below(5)});
        }
        const ClipSet clips{.clips = {clip}};
        const auto colliders_in_time = [](TileLayerRenderer renderer) {
            std::vector<std::tuple<double, double, std::int64_t>> all;
            for (const Milliseconds time : {0ms, 10ms, 20ms, 30ms}) {
                for (const PlacedCollider& each : renderer.colliders({0, 0, 6, 1}, {time})) {
                    all.emplace_back(time.count(), each.collider.shape.bounds().x,
                                     each.collider.id);
                }
            }
            return all;
        };
        const auto expected = colliders_in_time(TileLayerRenderer(map, clips));
        const OptimizeOptions options{.max_size = random.below(2) == 0 ? 2 : 4096,
                                      .drop_unused_clips = random.below(2) == 0};
        EXPECT_EQ(colliders_in_time(TileLayerRenderer(optimize(map, options, clips).map)),
                  expected);
        EXPECT_EQ(colliders_in_time(TileLayerRenderer(convert_to_tiled(map, clips))), expected);
    });
}

TEST(Optimize, KeepsTheColourOfClearPixelsInAnyKindOfPng) {
    for (const int tiles : {3, 300}) {  // With a palette, and with too many colours for one.
        Map map{.size = {tiles, 1}, .tile_size = {1, 1}, .layers = {{}}};
        Image sheet({tiles, 1});
        for (int tile = 0; tile < tiles; ++tile) {
            sheet.row(0)[tile] = {static_cast<std::uint8_t>(tile),
                                  static_cast<std::uint8_t>(tile / 256), 40, 0};
            map.layers[0].cells.set({tile, 0}, Cell{0, tile});
        }
        map.tilesets = {{.sheet = new_sheet(sheet), .tile_size = {1, 1}}};
        const TemporaryFolder folder;
        save_map(optimize(map, {.extrude = 1, .scale = 64}).map, folder.path / "map.tmj");
        const Map packed = load_map(folder.path / "map.tmj");
        for (int tile = 0; tile < tiles; ++tile) {
            const Cell& cell = *packed.layers[0].cells.at({tile, 0});
            const TilePicture shown = picture_of(packed.tilesets[cell.tileset], cell.tile);
            for (const Coord step : {-1, 0, 64}) {
                EXPECT_EQ(shown.image->row(shown.source.y + step)[shown.source.x + step],
                          sheet.row(0)[tile]);
            }
        }
    }
}

TEST(Optimize, ScalesEveryFoot) {
    Map map = flat_map({300, 1});
    map.kind = MapKind::tiled;
    const auto origin = [](Value pixels) {
        return Properties{{"y_sort_origin", std::move(pixels)}};
    };
    map.tilesets[0].tiles = {{1, origin("2.5")}};
    map.layers[0].y_sort_origin = 7;
    map.layers[0].cells.set({0, 0}, Cell{0, 0});
    map.layers[0].cells.set({1, 0}, Cell{0, 1});
    map.layers[0].cells.set({2, 0}, Cell{0, 1, {}, origin(-3)});
    const Layer objects{
        .kind = LayerKind::object,
        .objects = {{.position = {3, 1}, .tile = Cell{0, 2}, .properties = origin(1.25)},
                    {.position = {4, 1}, .tile = Cell{0, 2}}}};
    map.layers.push_back({.kind = LayerKind::group, .properties = origin(11), .layers = {objects}});
    TileLayerRenderer large(optimize(map, {.scale = 3}).map);
    std::vector<double> feet;
    for (const DetailedItem& item : large.detailed_draw_list(large.size())) {
        feet.push_back(item.foot);
    }
    EXPECT_EQ(feet, (std::vector<double>{24, 10.5, -6, 6.75, 36}));
}

TEST(Optimize, ScalesTheFeetThatMoveIntoALayersProperty) {
    Map map = flat_map({300, 1});
    for (Coord x = 0; x < 300; ++x) {
        map.layers[0].cells.set({x, 0}, Cell{0, 1, {}, {{"y_sort_origin", x}}});
    }
    const Map large = optimize(map, {.scale = 2}).map;
    EXPECT_EQ(
        parse_json(large.layers[0].properties.at(0).value.text(), {})["299;0"]["y_sort_origin"],
        Value(598));
}

TEST(Optimize, ScalesCollidersOnAnIsometricGrid) {
    Map map = flat_map();
    map.kind = MapKind::tiled;
    map.layers[0].cells.set({0, 0}, Cell{});
    map.tilesets[0].collision_grid = {.isometric = true, .size = {8, 4}};
    map.tilesets[0].tiles = {{.collision = {.objects = {{.position = {1, 2}, .size = {3, 1}}}}}};
    const Tileset large = optimize(map, {.scale = 3}).map.tilesets[0];
    const Shape small = colliders_of(map.tilesets[0], map.tilesets[0].tiles[0]).at(0).shape;
    EXPECT_EQ(colliders_of(large, large.tiles.at(0)).at(0).shape.outline,
              small.transformed({{}, {3, 0}, {0, 3}}).outline);
}

}  // namespace
}  // namespace tilereel::test
