#include <numbers>

#include "support/allocations.hpp"
#include "support/random_edits.hpp"
#include "support/simd_targets.hpp"
#include "tilereel/mesh.hpp"

namespace tilereel::test {
namespace {

/// Two tile layers and the object layer "things" of a Tiled map, whose cells are 8 pixels a side.
Map small_room() {
    Random random(1);
    return {
        .size = {6, 6},
        .tile_size = {8, 8},
        .tilesets = {random_tileset(random, {8, 8}, "a.png"),
                     random_tileset(random, {8, 16}, "b.png")},
        .layers = {
            {.name = "ground"}, {.name = "walls"}, {.kind = LayerKind::object, .name = "things"}}};
}

/// What a renderer draws in some pixel format and zoom, with the map's own origin at (9, 9).
Image view_of_origin(TileLayerRenderer& renderer, RenderOptions options, PixelFormat format) {
    Image image({90, 60});
    ImageView view = image.view();
    view.format = format;
    options.camera = to_vec(renderer.scene().index().origin() - Point{9, 9});
    renderer.render(view, options);
    return image;
}

TEST(Edits, EachShowsAtOnceAsInAMapThatWasLoadedSo) {
    for_seeds(50, [](Random& random) {
        const ClipScene made = random_game_map(random);
        Scene scene(made.map, made.clips);
        TileLayerRenderer renderer(scene);
        TileLayerRenderer updater(scene);
        Image kept(scene.size());
        Playback playback;
        for (Milliseconds now{0}; now < 500ms; now += 20ms) {
            edit_at_random(random, scene, playback, now);
            TileLayerRenderer of_map(scene.to_map(), made.clips, {false, true, true, true});
            const RenderOptions options{.time = now,
                                        .zoom = std::array{1.0, 1.0, 2.0, 0.1}.at(random.below(4))};
            const auto format = static_cast<PixelFormat>(random.below(4));
            if (options.zoom != 0.1 || of_map.scene().index().origin() == scene.index().origin()) {
                ASSERT_EQ(view_of_origin(renderer, options, format),
                          view_of_origin(of_map, options, format));
            }
            TileLayerRenderer fresh(scene);
            updater.update(kept.view(), {.time = now, .playback = &playback});
            ASSERT_EQ(kept, picture(fresh, {.time = now, .playback = &playback}));
            const Point pixel = random.inside(rect_at({}, scene.size()));
            const auto picked = renderer.pick(pixel, {now});
            const auto expected = of_map.pick(
                pixel - scene.index().origin() + of_map.scene().index().origin(), {now});
            ASSERT_EQ(picked.has_value(), expected.has_value());
            if (picked) {
                ASSERT_EQ(std::tuple(picked->layer, picked->cell, picked->object),
                          std::tuple(expected->layer, expected->cell, expected->object));
            }
        }
        EXPECT_EQ(diff(scene, scene.copy()), std::nullopt);
    });
}

TEST(Edits, ATintThatVariesEqualsOneFromTheFileOnEveryProcessor) {
    for_simd_targets([] {
        for_seeds(3, [](Random& random) {
            Map map = small_room();
            map.orientation = static_cast<Orientation>(random.below(2));
            map.tile_size = {32, 16};
            map.tilesets = {random_tileset(random, map.tile_size, "a.png")};
            for_each_point({0, 0, 6, 6}, [&](Point at) {
                map.layers[0].cells.set(at, Cell{0, random.below(4)});
                map.layers[1].cells.set(at, Cell{0, random.below(sheet_tiles)});
            });
            map.layers.push_back({.kind = LayerKind::image,
                                  .image = random_tileset(random, {75, 70}, "large.png").sheet});
            Scene scene(map);
            TileLayerRenderer renderer(scene);
            for (int step = 0; step < 6; ++step) {
                Color tint = random_color(random);
                tint.a = step % 2 == 0 ? 255 : tint.a;
                scene.set_layer(random.below(4), {.tint = tint});
                TileLayerRenderer baked(scene.to_map());
                ASSERT_EQ(picture(renderer), picture(baked));
            }
        });
    });
}

TEST(Edits, MemoryStaysFlatThroughDaysNightsAndSpinningObjects) {
    Map map = small_room();
    for_each_point({0, 0, 6, 6}, [&](Point at) { map.layers[0].cells.set(at, Cell{0, at.x}); });
    Scene scene(map);
    const std::int64_t windmill =
        scene.add_object(2, {.position = Vec2{20, 20}, .tile = Cell{0, 1}});
    TileLayerRenderer renderer(scene);
    TileAtlas atlas(256);
    Image screen(scene.size());
    std::array<std::size_t, 2> most_bytes{};
    for (int frame = 0; frame < 6000; ++frame) {
        const auto daylight = static_cast<std::uint8_t>(frame % 251);
        scene.set_layer(0, {.opacity = frame / 6000.0,
                            .tint = Color{daylight, 200, 255, 255},
                            .offset = Vec2{frame % 7 * 1.0, 0}});
        scene.set_object(windmill, {.rotation = frame * std::numbers::pi});
        scene.remove_object(
            scene.add_object(2, {.tile = Cell{0, frame % 16}, .name = std::to_string(frame)}));
        renderer.update(screen.view());
        static_cast<void>(atlas.mesh(scene, scene.size()));
        most_bytes.at(frame / 3000) = std::max(most_bytes.at(frame / 3000), live_bytes());
        if (frame % 200 == 0) {
            TileLayerRenderer fresh(scene);
            ASSERT_EQ(screen, picture(fresh));
        }
    }
    EXPECT_LT(most_bytes[1], most_bytes[0] + 50'000);
}

TEST(Edits, AFadingFrameAllocatesNothing) {
    Map map = small_room();
    for_each_point({0, 0, 6, 6}, [&](Point at) {
        map.layers[0].cells.set(at, Cell{0, 0});
        map.layers[1].cells.set(at, Cell{0, 1});
    });
    Scene scene(map);
    TileLayerRenderer renderer(scene);
    Image screen(scene.size());
    scene.set_layer(1, {.opacity = 0.9, .offset = Vec2{1, 0}});
    renderer.render(screen.view());
    const std::size_t before = allocation_count();
    scene.set_layer(1, {.opacity = 0.4, .tint = Color{10, 20, 30, 255}, .offset = Vec2{2.6, 0}});
    renderer.render(screen.view());
    EXPECT_EQ(allocation_count(), before);

    scene.set_layer(1, {.opacity = 1, .offset = Vec2{}});
    TileAtlas atlas;
    const Mesh mesh = atlas.mesh(scene, scene.size());
    ASSERT_EQ(mesh.batches.size(), 2U);  // The ground is there for when the roof fades again.
    EXPECT_EQ(mesh.batches[1].layer, 1U);
    EXPECT_EQ(mesh.batches[1].tint, (Color{10, 20, 30, 255}));
}

TEST(Edits, PaintingACellEndsItsTriggersButNotLaterOnes) {
    Map map = flat_map();
    for_each_point({0, 0, 4, 1}, [&](Point at) { map.layers[0].cells.set(at, Cell{0, 9}); });
    TileLayerRenderer renderer(map, ClipSet{{clip_of("open", {{5, 50}, {6, 50}})}});
    Playback playback;
    const TriggerId wide = playback.trigger({"ground", {0, 0, 2, 1}, "open"});
    playback.trigger({"ground", {2, 0, 1, 1}, "open"});
    EXPECT_EQ(reds(renderer, 500ms, &playback), (std::vector{6, 6, 6, 9}));
    renderer.set_cell(0, {1, 0}, Cell{0, 1});
    renderer.set_cell(0, {2, 0}, Cell{0, 9});
    EXPECT_EQ(reds(renderer, 500ms, &playback), (std::vector{6, 1, 9, 9}));
    EXPECT_EQ(present(renderer.inspect_playing(0, {1, 0}, 500ms, playback)).tile, 1);
    const std::vector<EndedClip> ended = renderer.ended_clips(playback, 0ms, 500ms);
    ASSERT_EQ(ended.size(), 1U);
    EXPECT_EQ(ended[0].id, wide);

    Playback restarted;
    restarted.trigger({"ground", {0, 0, 2, 1}, "open"});
    EXPECT_EQ(reds(renderer, 500ms, &restarted), (std::vector{6, 6, 9, 9}));
}

TEST(Edits, BlocksAreGidsWithFlips) {
    Map map = small_room();
    map.tilesets[1].first_gid = 101;
    map.layers[0].cells.set({1, 0}, cell_playing("kept", 2));
    Scene scene(map);
    scene.set_cells(0, {0, 0, 3, 1}, std::array<Gid, 3>{0x80000001, 3, 102});
    EXPECT_EQ(scene.get_tile_at(0, {0, 0}), (Cell{0, 0, {.horizontal = true}}));
    EXPECT_EQ(scene.get_tile_at(0, {1, 0}), cell_playing("kept", 2));
    EXPECT_EQ(scene.get_tile_at(0, {2, 0}), (Cell{1, 1}));
    const std::vector<Gid> block{0, 0x80000001, 3, 0, 0, 0};
    EXPECT_EQ(scene.get_cells(0, {-1, 0, 3, 2}), block);
    for (const Gid wrong : {17U, 117U}) {
        EXPECT_THROW(scene.set_cells(0, {0, 0, 2, 1}, std::array{5U, wrong}),
                     std::invalid_argument);
    }
    EXPECT_THROW(scene.set_cells(0, {0, 0, 2, 1}, std::array{5U}), std::invalid_argument);
    EXPECT_THROW(static_cast<void>(scene.get_cells(0, {0, 0, 1 << 20, 1 << 20})),
                 std::invalid_argument);
    EXPECT_EQ(scene.get_cells(0, {-1, 0, 3, 2}), block);
}

TEST(Edits, AGidPaintsAsItsTileDoesWhateverWasPaintedBefore) {
    for_seeds(4, [](Random& random) {
        const ClipScene made = random_game_map(random);
        Scene by_gid(made.map, made.clips);
        Scene by_tile = by_gid;
        const std::size_t layer =
            std::ranges::find(by_gid.layers(), LayerKind::tile, &LayerInfo::kind)->index;
        for (int edit = 0; edit < 3000; ++edit) {
            const Point at = random.inside({0, 0, 3, 2});
            const auto gid = static_cast<Gid>(random.below(17) | random.below(2) << 31);
            by_gid.set_gid(layer, at, gid);
            by_tile.set_cell(layer, at, by_tile.tile_of(gid));
            ASSERT_EQ(by_gid.get_tile_at(layer, at), by_tile.get_tile_at(layer, at));
            // These drive out the tiles that are no longer painted, whose ids are then used again.
            for (int other = 0; edit % 500 == 0 && other < 300; ++other) {
                by_gid.set_cell(layer, at, Cell{0, 1, {}, {{"number", edit + other}}});
            }
            by_tile.set_cell(layer, at, by_gid.get_tile_at(layer, at));
        }
        EXPECT_THROW(by_gid.set_gid(layer, {}, 9999), std::invalid_argument);
        EXPECT_THROW(by_gid.set_gid(99, {}, 1), std::out_of_range);
    });
}

TEST(Edits, ObjectsAreFoundWhereTheyWerePut) {
    for (const Orientation orientation :
         {Orientation::orthogonal, Orientation::isometric, Orientation::oblique}) {
        Map map = small_room();
        map.orientation = orientation;
        map.skew = {2, 1};
        map.tilesets[0].tiles = {
            {.id = 1, .class_name = "coin", .collision = {{{.size = {8, 8}}}}}};
        map.layers[2].offset = {-3, 2};
        map.layers[2].objects = {{.name = "old", .properties = {{"hue", "#ff0000", "color"}}}};
        Scene scene(map);
        const Scene start = scene.copy();
        const std::int64_t coin =
            scene.add_object(2, {.position = Vec2{20, 30}, .tile = Cell{0, 1}});
        scene.set_layer(2, {.offset = Vec2{1, 2}});
        const Vec2 position = scene.index().position_of(*scene.get_object(coin));
        EXPECT_LT(std::hypot(position.x - 24, position.y - 30), 1e-9);
        EXPECT_EQ(scene.find_objects({.class_name = "coin"}).size(), 1U);
        EXPECT_EQ(scene.colliders({25, 25, 1, 1}).at(0).object, coin);

        scene.set_object(coin, {.position = Vec2{40, 30}, .tile = Cell{1, 1}, .name = "tree"});
        EXPECT_EQ(scene.get_object("tree")->size, (Vec2{8, 16}));
        EXPECT_TRUE(scene.find_objects({.class_name = "coin"}).empty());
        EXPECT_EQ(present(TileLayerRenderer(scene).pick({41, 16})).object, coin);
        scene.remove_object(coin);
        EXPECT_EQ(scene.get_object(coin), nullptr);
        EXPECT_THROW(scene.remove_object(coin), std::out_of_range);
        EXPECT_GT(scene.add_object(2, {}), coin);

        scene.set_object(scene.get_object("old")->id,
                         {.properties = {{"hue", "#0000ff"}, {"n", 1}}});
        EXPECT_EQ(scene.get_object("old")->properties,
                  (Properties{{"hue", "#0000ff", "color"}, {"n", 1}}));
        EXPECT_EQ(start.objects().size(), 1U);
        EXPECT_EQ(start.get_object("old")->properties.size(), 1U);
        EXPECT_THROW(scene.add_object(2, {.position = Vec2{NAN, 0}}), std::invalid_argument);
        EXPECT_THROW(scene.add_object(0, {}), std::invalid_argument);
    }
}

TEST(Edits, AClipMapsObjectMayNeedItsLayer) {
    Map map = flat_map();
    const Layer things{.kind = LayerKind::object, .objects = {{.id = 1, .tile = Cell{}}}};
    map.layers = {things, things};
    Scene scene(map);
    EXPECT_THROW(scene.remove_object(1), std::invalid_argument);
    EXPECT_THROW(scene.set_object({1, 0}, {.rotation = 90}), std::invalid_argument);
    scene.remove_object({1, 1});
    EXPECT_EQ(&scene.index().layer_of(*scene.get_object(1)), scene.layers()[0].layer);
}

TEST(Edits, EachCellOfALayerThatCollidesHasItsOwnShape) {
    for_seeds(40, [](Random& random) {
        Map map = small_room();
        map.orientation = static_cast<Orientation>(random.below(5));
        map.tile_size = {16, 12};
        map.stagger_x = random.below(2) == 0;
        map.stagger_even = random.below(2) == 0;
        map.hex_side = 4;
        map.skew = {3, -2};
        map.layers[1].properties = {{"collides", true}};
        map.layers[1].visible = false;
        map.layers[1].offset = {3, -2};
        for (int count = 0; count < 20; ++count) {
            map.layers[1].cells.set(random.inside({0, 0, 6, 6}), Cell{0, 15});
        }
        Scene scene(map);
        for (int count = 0; count < 100; ++count) {
            const Vec2 point = to_vec(random.inside(rect_at({}, scene.size()))) + Vec2{0.31, 0.57};
            const Point cell = scene.cell_at(point, 1);
            const std::vector<PlacedCollider> found =
                scene.colliders({point.x, point.y, 1e-4, 1e-4});
            ASSERT_EQ(found.size(), scene.get_tile_at(1, cell) ? 1U : 0U);
            EXPECT_TRUE(found.empty() || found[0].cell == cell);
        }
        scene.set_layer(1, {.collides = false});
        EXPECT_TRUE(scene.colliders({0, 0, 200, 200}).empty());
    });
}

TEST(Edits, AnObjectLayerThatCollidesGivesItsShapes) {
    Scene scene(small_room());
    const std::int64_t fence =
        scene.add_object(2, {.position = Vec2{10, 10},
                             .name = "fence",
                             .points = std::vector<Vec2>{{0, 0}, {9, 0}, {0, 9}}});
    EXPECT_TRUE(scene.colliders({11, 11, 1, 1}).empty());
    scene.set_layer(2, {.collides = true});
    EXPECT_EQ(scene.colliders({11, 11, 1, 1}).at(0).collider.name, "fence");
    EXPECT_TRUE(scene.colliders({17, 17, 1, 1}).empty());
    scene.set_object(fence, {.position = Vec2{400, 10}});
    EXPECT_TRUE(scene.colliders({11, 11, 1, 1}).empty());
    EXPECT_EQ(scene.colliders({401, 11, 1, 1}).at(0).object, fence);
}

TEST(Edits, AYSortLayerIsSortedWithOrWithoutSprites) {
    Map map = small_room();
    map.layers[2].objects = {{.id = 1, .position = {0, 12}, .tile = Cell{0, 1}},
                             {.id = 2, .position = {0, 8}, .tile = Cell{0, 2}}};
    TileLayerRenderer renderer(map);
    EXPECT_EQ(present(renderer.pick({2, 6})).object, 2);
    const Scene unsorted = renderer.scene().copy();
    renderer.scene().set_layer(2, {.y_sort = true});
    EXPECT_EQ(present(renderer.pick({2, 6})).object, 1);
    const Image dot({1, 1});
    const std::array sprites{PlacedSprite{dot.view(), {40, 40}, LayerRange{2, 3}}};
    EXPECT_EQ(picture(renderer), picture(renderer, {.sprites = sprites}));
    EXPECT_NE(diff(unsorted, renderer.scene()), std::nullopt);
}

TEST(Edits, AGroupPassesItsSettingsOn) {
    Map map = small_room();
    map.layers = {{.kind = LayerKind::group, .name = "house", .layers = map.layers}};
    map.layers[0].layers[1].visible = false;
    Scene scene(map);
    scene.set_layer(0, {.visible = false, .opacity = 0.5, .offset = Vec2{4, 0}, .collides = true});
    scene.set_layer(1, {.opacity = 1.5, .tint = Color{128, 255, 255, 255}});
    const LayerInfo& inner = scene.layers()[1];
    EXPECT_EQ(std::tuple(inner.visible, inner.opacity, inner.offset, inner.collides),
              std::tuple(false, 0.5, Vec2{4, 0}, true));
    scene.set_layer(0, {.visible = true});
    EXPECT_TRUE(inner.visible);
    EXPECT_FALSE(scene.layers()[2].visible);
    scene.set_layer(0, {.visible = false});
    scene.set_layer_visible(2, true);
    EXPECT_EQ(std::tuple(inner.visible, scene.layers()[2].visible), std::tuple(false, true));
    EXPECT_THROW(scene.set_layer(0, {.opacity = NAN}), std::invalid_argument);
    EXPECT_THROW(scene.set_layer(9, {}), std::out_of_range);
}

}  // namespace
}  // namespace tilereel::test
