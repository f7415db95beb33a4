#include "runtime/model/pixel.hpp"
#include "support/allocations.hpp"
#include "support/made_maps.hpp"
#include "support/simd_targets.hpp"

namespace tilereel::test {
namespace {

double random_zoom(Random& random) {
    constexpr std::array zooms{2.0, 3.0, 7.0, 2.5, 1.1, 1.0 / 3, 0.5, 0.9, 1.7320508, 40.0, 0.05};
    return zooms[random.below(zooms.size())];
}

/// The rule, written out.
Coord shown(Coord pixel, double camera, double zoom) {
    return floor_coord((std::ceil(camera * zoom) + static_cast<double>(pixel) + 0.5) / zoom);
}

/// The camera is put near `around`.
void expect_an_enlargement(Random& random, TileLayerRenderer& renderer, Size screen, double zoom,
                           Point around = {}, const Playback* playback = nullptr) {
    const RandomSprites sprites(random, renderer, random.below(2) * random.below(6));
    const Vec2 tenths = to_vec(around * 10 + random.inside({-60, -60, 160, 160}));
    const Vec2 camera{tenths.x / 10, tenths.y / 10};
    RenderOptions options{.time = random.below(900) * 1ms, .sprites = sprites.all};
    options.playback = playback;
    if (random.below(2) == 0) {
        options.background = random_color(random);
    }
    const Point first{shown(0, camera.x, zoom), shown(0, camera.y, zoom)};
    const auto shown_by = [&](Point at) {
        return Point{shown(at.x, camera.x, zoom), shown(at.y, camera.y, zoom)} - first;
    };
    const Point last = shown_by({screen.width, screen.height});
    Image small({last.x + 1, last.y + 1});
    Image large(screen);
    std::generate(small.row(0), small.row(last.y + 1), [&] { return random_color(random); });
    for_each_point(rect_at({}, screen), [&](Point at) {
        large.row(at.y)[at.x] = small.row(shown_by(at).y)[shown_by(at).x];
    });
    ImageView small_view = small.view();
    ImageView large_view = large.view();
    small_view.format = large_view.format =
        std::array{PixelFormat::rgba, PixelFormat::bgra, PixelFormat::bgrx}.at(random.below(3));
    options.camera = to_vec(first);
    renderer.render(small_view, options);
    options.camera = camera;
    options.zoom = zoom;
    renderer.render(large_view, options);
    Coord wrong = 0;
    for_each_point(rect_at({}, screen), [&](Point at) {
        const Color expected = small.row(shown_by(at).y)[shown_by(at).x];
        Color actual = large.row(at.y)[at.x];
        actual.a = has_alpha(large_view.format) ? actual.a : expected.a;
        wrong += actual != expected ? 1 : 0;
    });
    ASSERT_EQ(wrong, 0) << "zoom " << zoom;
}

TEST(Zoom, EnlargesThePictureAndItsSpritesOnEverySimdTarget) {
    for_simd_targets([] {
        for_seeds(60, [](Random& random) {
            TileLayerRenderer renderer =
                random_renderer(random, 1 + static_cast<int>(random.below(2)));
            expect_an_enlargement(random, renderer, {1 + random.below(70), 1 + random.below(30)},
                                  random_zoom(random));
        });
    });
}

TEST(Zoom, ThreadsShareATargetOfManyBands) {
    for_seeds(6, [](Random& random) {
        Map map{.size = {90, 50}, .tile_size = {8, 8}, .layers = {{}, {}}};
        map.tilesets = {random_tileset(random, {8, 8}, "a.png")};
        for_each_point({-1, -1, 92, 52}, [&](Point cell) {
            map.layers[0].cells.set(cell, Cell{0, random.below(4)});
            map.layers[1].cells.set(cell, Cell{0, 4 + random.below(12)});
        });
        TileLayerRenderer renderer(map, {}, {.threads = 3});
        expect_an_enlargement(random, renderer, {700, 400}, 1.05);
    });
}

TEST(Zoom, UpdateDrawsEverythingOrNothing) {
    Random random(4);
    TileLayerRenderer renderer(random_plain_map(random));
    Image kept(renderer.size());
    for (const double zoom : {1.0, 2.0, 2.5, 1.0}) {
        const RenderOptions options{.zoom = zoom};
        EXPECT_FALSE(renderer.update(kept.view(), options).empty());
        EXPECT_TRUE(renderer.update(kept.view(), options).empty());
        EXPECT_TRUE(kept == picture(renderer, options)) << zoom;
    }
}

TEST(Zoom, OneThatCannotBeDrawnIsRefused) {
    TileLayerRenderer renderer(flat_map());
    for (const double zoom : {0.0, -1.0, 2000.0, std::nan("")}) {
        EXPECT_THROW(picture(renderer, {.zoom = zoom}), std::invalid_argument);
    }
}

TEST(Zoom, AWholeWorldIsDrawnAtTheLeastZoom) {
    Map map{.tile_size = {8, 8}, .layers = {{}}, .infinite = true};
    map.tilesets = {{.sheet = new_sheet(Image({8, 8}, {9, 8, 7, 255})), .tile_size = {8, 8}}};
    map.layers[0].cells.set({0, 0}, Cell{0, 0});
    // The middle of screen pixel n shows cell 128 n + 64.
    for (const Point pixel : {Point{0, 0}, Point{1900, 3}, Point{70, 1000}}) {
        map.layers[0].cells.set(pixel * 128 + Point{64, 64}, Cell{0, 0});
    }
    TileLayerRenderer renderer(map);
    Image target({1920, 1080});
    const RenderOptions options{.zoom = 0x1p-10};
    renderer.render(target.view(), options);
    EXPECT_EQ(std::count(target.row(0), target.row(1080), Color{9, 8, 7, 255}), 3);
    EXPECT_EQ(target.row(1000)[70].a, 255);
    EXPECT_EQ(present(renderer.pick({1900, 3}, options, target.size())).cell,
              (Point{1900 * 128 + 64, 3 * 128 + 64}));
}

TEST(Zoom, StacksOfTilesShrinkAlikeOnEverySimdTarget) {
    for_simd_targets([] {
        for_seeds(5, [](Random& random) {
            const Size cell{5 + random.below(20), 3 + random.below(6)};
            Map map{.size = {70, 12}, .tile_size = cell, .layers = {{}, {}, {}}};
            map.tilesets = {random_tileset(random, cell, "a.png")};
            const bool has_holes = random.below(2) == 0;
            for_each_point({-2, -2, 72, 14}, [&](Point at) {
                map.layers[0].cells.set(at, Cell{0, random.below(has_holes ? 16 : 4)});
                map.layers[1 + random.below(2)].cells.set(at, Cell{0, random.below(16)});
            });
            TileLayerRenderer renderer(map, {}, {.threads = 1 + static_cast<int>(random.below(2))});
            for (const double zoom : {0.97, 0.5, 0.3, 0.11, 0.5, 0.2}) {
                expect_an_enlargement(random, renderer, {90, 9}, zoom);
                renderer.scene().set_layer(random.below(3), {.tint = random_color(random)});
            }
        });
    });
}

TEST(Zoom, TrimmedTilesRepeatedImagesAndBlendModesShrinkAlike) {
    for_simd_targets([] {
        for_seeds(8, [](Random& random) {
            const Size cell{20 + random.below(30), 20 + random.below(20)};
            Map map{.kind = MapKind::tiled, .size = {30, 4}, .tile_size = cell};
            map.tilesets = {random_tileset(random, cell, "a.png")};
            map.layers.resize(4);
            Image mist({3 + random.below(200), 1 + random.below(20)});
            std::generate(mist.row(0), mist.row(mist.size().height),
                          [&] { return random_color(random); });
            Layer& image = map.layers[random.below(4)];
            image.kind = LayerKind::image;
            image.image = new_sheet(mist);
            image.repeat_x = random.below(4) > 0;
            image.repeat_y = random.below(4) > 0;
            for (Layer& layer : map.layers) {
                layer.blend_mode = static_cast<BlendMode>(random.below(2) * random.below(4));
                for (int count = 0; count < 100 && &layer != &image; ++count) {
                    layer.cells.set(random.inside({0, 0, 30, 4}), Cell{0, random.below(16)});
                }
            }
            TileLayerRenderer renderer(map);
            for (const double zoom : {0.8, 0.5, 0.2, 0.07}) {
                expect_an_enlargement(random, renderer, {70, 9}, zoom);
            }
        });
    });
}

/// Two layers on any grid but an oblique one, whose tiles may be larger than its cells.
Map map_of_lines(Random& random, Size cells) {
    const Size cell{8 * (1 + random.below(4)) + random.below(5) / 4, 4 + random.below(9)};
    Map map{.kind = MapKind::tiled,
            .size = cells,
            .tile_size = cell,
            .orientation = static_cast<Orientation>(random.below(4)),
            .render_order = static_cast<RenderOrder>(random.below(4)),
            .stagger_x = random.below(2) == 0,
            .stagger_even = random.below(2) == 0,
            .hex_side = 2};
    const Size larger{cell.width + random.below(2) * random.below(20),
                      cell.height + random.below(30)};
    map.tilesets = {random_tileset(random, cell, "a.png"), random_tileset(random, larger, "b.png")};
    map.tilesets[1].tile_offset = random.inside({-2, -2, 5, 5});
    map.layers = {{.name = "ground"}, {.name = "props"}};
    for_each_point(rect_at({}, cells), [&](Point at) {
        map.layers[0].cells.set(at, Cell{0, random.below(sheet_tiles + 1)});
        if (random.below(3) == 0) {
            map.layers[1].cells.set(
                at, Cell{static_cast<int>(random.below(2)), random.below(sheet_tiles)});
        }
    });
    return map;
}

TEST(Zoom, OverlappingTilesShrinkAlikeOnEveryGrid) {
    for_simd_targets([] {
        for_seeds(24, [](Random& random) {
            Map map = map_of_lines(random, {12, 12});
            map.layers[1].blend_mode = static_cast<BlendMode>(random.below(2) * random.below(4));
            const ClipSet clips{.clips = {clip_of("spark", {{3, 400}, {6, 400}})}};
            TileLayerRenderer renderer(map, clips,
                                       {.threads = 1 + static_cast<int>(random.below(2))});
            Playback playback;
            playback.trigger({.layer = "ground", .cells = {2, 1, 6, 8}, .clip = "spark"});
            const Point middle{renderer.size().width / 3, renderer.size().height / 4};
            for (const double zoom : {0.9, 0.5, 0.3, 0.12, 0.05}) {
                const Size screen{3 + random.below(to_coord(zoom * 150)), 2 + to_coord(zoom * 30)};
                expect_an_enlargement(random, renderer, screen, zoom, middle,
                                      random.below(2) == 0 ? &playback : nullptr);
            }
        });
    });
}

TEST(Zoom, TilesThatTheScreenSkipsAreCountedToo) {
    for_seeds(16, [](Random& random) {
        TileLayerRenderer renderer(map_of_lines(random, {140, 30}));
        const Vec2 camera = to_vec(random.inside({0, 0, 30, 4}) * 32);
        Image view({640, 96});
        for (const Coord times : {2, 32}) {
            Image screen({view.size().width / times, view.size().height / times});
            const RenderOptions options{.camera = camera, .zoom = 1.0 / static_cast<double>(times)};
            const Rect shown = options.camera_for(screen.size()).visible();
            const RenderStats expected = renderer.render(
                view.view().crop(rect_at({}, shown.size())), {.camera = to_vec(corner(shown))});
            const RenderStats stats = renderer.render(screen.view(), options);
            ASSERT_EQ(stats.drawn_tiles, expected.drawn_tiles);
            ASSERT_EQ(stats.skipped_tiles, expected.skipped_tiles);
        }
    });
}

/// Animated ground, props, turned objects and a repeated image, in layers of which some may have
/// parallax or be sorted together.
Map map_to_scroll(Random& random) {
    Map map = map_of_lines(random, {30, 30});
    map.orientation = random.below(3) > 0 ? Orientation::orthogonal : map.orientation;
    const bool has_holes = random.below(3) == 0;
    for_each_point(rect_at({}, map.size), [&](Point at) {
        map.layers[0].cells.set(at, Cell{0, random.below(has_holes ? 16 : 4)});
    });
    Layer& things = map.layers.emplace_back(Layer{.kind = LayerKind::object});
    for (std::int64_t id = 1; id <= 12; ++id) {
        MapObject& object = things.objects.emplace_back();
        object.id = id;
        object.tile = Cell{0, random.below(sheet_tiles + 1)};
        object.position = to_vec(random.inside({-20, -20, 400, 250}));
        object.size = to_vec(Size{10 + random.below(90), 10 + random.below(90)});
        object.rotation = static_cast<double>(random.below(2) * random.below(360));
    }
    map.layers[1 + random.below(2)].parallax.x = random.below(4) == 0 ? 0.5 : 1;
    return map;
}

TEST(Zoom, AViewThatScrollsAndChangesEqualsOneThatIsDrawnAfresh) {
    for_seeds(24, [](Random& random) {
        const ClipSet clips{.clips = {clip_of("spark", {{3, 90}, {2, 130}})}};
        const double zoom = random.below(2) == 0 ? 0.31 : 0.13;
        TileLayerRenderer renderer(map_to_scroll(random), clips);
        const RandomSprites sprites(random, renderer, random.below(2) * 3);
        Playback playback;
        playback.trigger({.layer = "ground", .cells = {2, 1, 9, 8}, .clip = "spark"});
        RenderOptions options{.sprites = sprites.all, .zoom = zoom};
        options.playback = &playback;
        options.background =
            random.below(2) == 0 ? std::optional(random_color(random)) : std::nullopt;
        Image below({40 + random.below(40), 30});
        Image updated(below.size());
        for (int frame = 0; frame < 24; ++frame) {
            options.time += 16ms;
            const Vec2 step = to_vec(random.inside({-20, -20, 45, 45}));
            const double pace = random.below(4) == 0 ? 0 : 0.25 / zoom;
            options.camera = Vec2(options.camera) + Vec2{step.x * pace, step.y * pace};
            switch (random.below(24)) {
                case 0: renderer.scene().set_layer(0, {.tint = random_color(random)}); break;
                case 1: renderer.scene().set_cell(0, {5, 5}, Cell{0, random.below(4)}); break;
                case 2:
                    playback.trigger({.layer = "ground", .cells = {0, 0, 4, 9}, .clip = "spark"});
                    break;
                case 3: options.time -= 100ms; break;
                default: break;
            }
            std::generate(below.row(0), below.row(30), [&] { return random_color(random); });
            Image actual = below;
            Image expected = below;
            const RenderStats stats = renderer.render(actual.view(), options);
            const RenderStats fresh =
                TileLayerRenderer(renderer.scene()).render(expected.view(), options);
            ASSERT_TRUE(actual == expected) << "frame " << frame;
            ASSERT_EQ(std::tie(stats.drawn_tiles, stats.skipped_tiles, stats.visible_layers),
                      std::tie(fresh.drawn_tiles, fresh.skipped_tiles, fresh.visible_layers));
            if (options.background) {  // With a second camera in between, too.
                renderer.render(actual.view(), {.time = options.time, .zoom = 0.2});
                renderer.update(updated.view(), options);
                ASSERT_TRUE(updated == expected) << "frame " << frame;
            }
        }
    });
}

TEST(Zoom, TurnedObjectsShrinkAlikeFromPatchesOrWithout) {
    for_seeds(8, [](Random& random) {
        Map map = map_to_scroll(random);
        map.layers[1].parallax = map.layers[2].parallax = {1, 1};
        map.layers[2].blend_mode = static_cast<BlendMode>(random.below(2) * random.below(4));
        TileLayerRenderer renderer(map);
        for (const double zoom : {0.1, 0.5, 0.2}) {
            expect_an_enlargement(random, renderer, {50, 24}, zoom);
            renderer.scene().set_layer(2, {.tint = random_color(random)});
        }
    });
}

TEST(Zoom, TurnedObjectsShrinkAlikeWhileTheZoomRests) {
    for_seeds(8, [](Random& random) {
        Map map = map_to_scroll(random);
        map.layers[1].parallax = map.layers[2].parallax = {1, 1};
        map.layers[2].blend_mode = static_cast<BlendMode>(random.below(2) * random.below(4));
        std::vector<MapObject>& objects = map.layers[2].objects;
        objects.push_back(objects[0]);  // One sprite in two places.
        objects.back().id = 99;
        objects.back().position = objects[0].position + Vec2{37, 21};
        TileLayerRenderer renderer(map);
        for (const double zoom : {0.6, 0.21, 0.03}) {
            const Size screen{to_coord(zoom * 500), to_coord(zoom * 360)};
            for (int frame = 0; frame < 4; ++frame) {
                expect_an_enlargement(random, renderer, screen, zoom, {-60, -60});
            }
            renderer.scene().set_layer(2, {.offset = to_vec(random.inside({0, 0, 9, 9}))});
            expect_an_enlargement(random, renderer, screen, zoom, {-60, -60});
        }
    });
}

TEST(Zoom, ASteadyFrameAllocatesNothing) {
    for_seeds(8, [](Random& random) {
        TileLayerRenderer renderer(map_of_lines(random, {60, 60}));
        Image screen({90, 40});
        for (const double zoom : {0.5, 0.3, 0.1}) {
            const auto scroll = [&] {
                for (int step = 0; step < 4; ++step) {
                    renderer.render(screen.view(), {.camera = {90.0 + 7 * step, 40}, .zoom = zoom});
                }
            };
            scroll();
            const std::size_t before = allocation_count();
            scroll();
            ASSERT_EQ(allocation_count(), before) << zoom;
        }
    });
}

TEST(Zoom, ALargeRepeatedImageShrinksAlikeInFewCopiesOrMany) {
    Random random(5);
    Image sky({330, 200});
    std::generate(sky.row(0), sky.row(200), [&] { return random_color(random); });
    Map map{.kind = MapKind::tiled, .size = {2, 2}, .tile_size = {8, 8}, .layers = {{}}};
    map.layers[0].kind = LayerKind::image;
    map.layers[0].image = new_sheet(sky);
    map.layers[0].repeat_x = map.layers[0].repeat_y = true;
    TileLayerRenderer renderer(map);
    for (const double zoom : {0.8, 0.2, 0.05}) {
        expect_an_enlargement(random, renderer, {60, 32}, zoom);
    }
}

TEST(Zoom, ARepeatedImageFillsTheScreenAtTheLeastZoom) {
    Map map{.kind = MapKind::tiled, .size = {2, 2}, .tile_size = {8, 8}, .layers = {{}}};
    map.layers[0].kind = LayerKind::image;
    map.layers[0].image = new_sheet(Image({4, 4}, {9, 8, 7, 255}));
    map.layers[0].repeat_x = map.layers[0].repeat_y = true;
    TileLayerRenderer renderer(map);
    Image target({640, 360});
    renderer.render(target.view(), {.zoom = 0x1p-10});
    EXPECT_TRUE(target == Image(target.size(), {9, 8, 7, 255}));
}

TEST(Camera, ScrollsBySingleScreenPixelsAndConvertsBothWays) {
    for_seeds(200, [](Random& random) {
        Camera camera{
            {64, 48}, random_zoom(random), to_vec(random.inside({-999, -999, 9999, 9999}))};
        const Point pixel = random.inside({0, 0, 64, 48});
        const Point seen = camera.pixel_at(pixel);
        ASSERT_EQ(seen.x, shown(pixel.x, camera.position.x, camera.zoom));
        ASSERT_TRUE(camera.visible().contains(seen));
        const Point edge = camera.edge_of(seen);
        ASSERT_EQ(camera.pixel_at(edge), seen);
        ASSERT_LT(camera.pixel_at(edge - Point{1, 1}).y, seen.y);
        ASSERT_NEAR(camera.to_screen(camera.to_world(to_vec(pixel))).x, to_vec(pixel).x, 1e-6);
        const Point step = random.inside({-5, -5, 11, 11});
        camera.scroll(step);
        ASSERT_EQ(camera.edge_of(seen), edge - step);
    });
}

TEST(Camera, CentresAndStaysInsideTheMap) {
    Camera camera{{100, 60}, 2};
    camera.center_on({40, 30});
    EXPECT_EQ(camera.position, (Vec2{15, 15}));
    EXPECT_EQ(camera.to_screen({40, 30}), (Vec2{50, 30}));
    camera.keep_inside({0, 0, 60, 20});
    EXPECT_EQ(camera.position, (Vec2{10, -5}));
    for_seeds(200, [](Random& random) {
        const Rect map{0, 0, 3000, 2000};
        Camera lost{{101, 61}, random_zoom(random), {random.below(2) == 0 ? 1e6 : -1e6, 7.25}};
        lost.keep_inside(map);
        ASSERT_EQ(intersect(lost.visible(), map), lost.visible());
        ASSERT_EQ(lost.position.y, 7.25);
        lost.scroll({lost.position.x > 100 ? 1 : -1, 0});
        ASSERT_NE(intersect(lost.visible(), map), lost.visible());
    });
}

}  // namespace
}  // namespace tilereel::test
