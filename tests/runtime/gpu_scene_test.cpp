#include "support/allocations.hpp"
#include "support/made_gpu.hpp"
#include "support/random_edits.hpp"

namespace tilereel::test {
namespace {

/// A GpuScene, and the GPU that obeys it.
struct Screen {
    explicit Screen(const GpuOptions& options = {}) : scene(options) {}

    /// Gives the bytes that the frame uploads.
    std::size_t show(const Scene& shown, const RenderOptions& options, Size size = {64, 48}) {
        return gpu.follow(scene.frame(shown, size, options));
    }
    testing::AssertionResult equals(TileLayerRenderer& renderer, const RenderOptions& options,
                                    int rounding = 0) {
        Image expected({50, 40}, {20, 130, 240, 255});
        Image actual = expected;
        renderer.render(expected.view(), options);
        const GpuFrame frame = scene.frame(renderer.scene(), actual.size(), options);
        gpu.follow(frame);
        gpu.draw(actual, frame, options);
        int worst = 0;
        for_each_point(rect_at({}, actual.size()), [&](Point at) {
            worst = std::max(worst, difference(actual.row(at.y)[at.x], expected.row(at.y)[at.x]));
        });
        return testing::AssertionResult(worst <= rounding)
               << "off by " << worst << " at zoom " << options.zoom.value_or(1);
    }

    GpuScene scene;
    MadeGpu gpu;
};

GpuOptions small_parts(Random& random) {
    return {.page_side = Coord{16} << random.below(5),
            .chunk_side = 8 + random.below(50),
            .spare_frames = static_cast<std::uint64_t>(random.below(40))};
}

RenderOptions random_view(Random& random, Milliseconds time) {
    return {.time = time,
            .camera = to_vec(random.inside({-5, -5, 20, 20})) + Vec2{0.3, 0.6},
            .layers = {static_cast<std::size_t>(random.below(4) / 3)},
            .parallax = random.below(2) == 0,
            .zoom = std::array{1.0, 1.0, 2.5, 0.5, 3.0}.at(random.below(5))};
}

TEST(GpuScene, DrawsWhatRenderDoesWithSpritesAtAnyZoomInPartsOfAnySize) {
    for_seeds(60, [](Random& random) {
        Screen screen(small_parts(random));
        for (int map = 0; map < 2; ++map) {
            TileLayerRenderer renderer = renderer_that_a_gpu_can_equal(random);
            for (int frame = 0; frame < 6; ++frame) {
                const RandomSprites sprites(random, renderer, random.below(2) * 6);
                RenderOptions options = random_view(random, random.below(900) * 1ms);
                options.sprites = sprites.all;
                ASSERT_TRUE(screen.equals(renderer, options)) << "frame " << frame;
            }
        }
    });
}

TEST(GpuScene, FollowsEditsTriggersAndSavedGames) {
    for_seeds(40, [](Random& random) {
        const ClipScene made = random_game_map(random);
        Scene scene(without_adding(made.map), made.clips);
        TileLayerRenderer renderer(scene);
        Screen screen(small_parts(random));
        Playback playback;
        Value saved = scene.changes();
        for (Milliseconds now{0}; now < 1500ms; now += 30ms) {
            for (Coord edits = random.below(30) == 0 ? 200 : random.below(3); edits > 0; --edits) {
                edit_at_random(random, scene, playback, now);
            }
            if (const Coord turn = random.below(20); turn == 0) {
                saved = scene.changes();
            } else if (turn == 1) {
                scene.apply(saved);
            }
            RenderOptions options = random_view(random, now);
            options.playback = random.below(5) > 0 ? &playback : nullptr;
            // A tile's own tint and its layer's are rounded one after the other.
            ASSERT_TRUE(screen.equals(renderer, options, 3)) << "at " << now.count();
        }
    });
}

/// One layer of tiles of one pixel, all of which play "wave" but for the first row.
Scene sea(Size cells) {
    Map map = flat_map(cells);
    for_each_point(rect_at({}, cells), [&](Point at) {
        map.layers[0].cells.set(at, at.y == 0 ? Cell{0, 0} : cell_playing("wave"));
    });
    ClipSet clips;
    clips.clips = {clip_of("wave", {{1, 100}, {2, 100}}), clip_of("splash", {{3, 50}, {4, 50}})};
    return Scene(map, clips);
}

constexpr std::size_t table_row = 1024;  // In bytes.
constexpr std::size_t quad_bytes = 4 * sizeof(GpuVertex);

TEST(GpuScene, PlayingSendsOnlyTheTableAndAllocatesNothingForAnyNumberOfCameras) {
    const Scene scene = sea({200, 200});
    GpuScene gpu({.chunk_side = 64});
    const auto play = [&] {
        std::size_t bytes = 0;
        for (int frame = 0; frame < 100; ++frame) {
            for (const double zoom : {1.0, 0.25}) {
                const GpuFrame shown =
                    gpu.frame(scene, {64, 48},
                              {.time = frame * 50ms, .camera = {frame * 1.0, 0}, .zoom = zoom});
                bytes += shown.buffers.size() * quad_bytes;
                for (const GpuTextureChange& change : shown.textures) {
                    bytes += change.pixels.size_bytes();
                }
            }
        }
        return bytes;
    };
    play();
    const std::size_t before = allocation_count();
    EXPECT_EQ(play(), 50 * table_row) << "a row for each change of frame";
    EXPECT_EQ(allocation_count(), before);
}

TEST(GpuScene, AViewThatMovesOntoNewGroundUploadsOneChunkInAFrame) {
    const Scene scene = sea({400, 400});
    Screen screen({.chunk_side = 64});
    screen.show(scene, {.camera = {20, 20}}, {200, 200});
    std::size_t most = 0;
    for (int step = 1; step < 300; ++step) {
        const RenderOptions options{.camera = {20 + step / 2.0, 20 + step / 3.0}};
        most = std::max(most, screen.show(scene, options, {200, 200}));
    }
    EXPECT_EQ(most, quad_bytes * 64 * 64);
}

TEST(GpuScene, AnEditOrATriggerRewritesOneQuadAndAMovingLayerNone) {
    Scene scene = sea({40, 40});
    Screen screen;
    Playback playback;
    const RenderOptions options{.playback = &playback};
    screen.show(scene, options);
    scene.set_cell(0, {5, 5}, Cell{0, 0});
    EXPECT_EQ(screen.show(scene, options), quad_bytes);

    playback.trigger({.layer = "ground", .cells = {6, 6, 1, 1}, .clip = "splash"});
    const GpuFrame frame = screen.scene.frame(scene, {64, 48}, options);
    ASSERT_EQ(frame.buffers.size(), 1U);
    EXPECT_EQ(frame.buffers[0].vertices.size(), 4U);

    scene.set_layer(0, {.opacity = 0.5, .offset = Vec2{1, 1}});
    screen.show(scene, options);
    scene.set_layer(0, {.opacity = 0.2, .tint = Color{9, 9, 9, 255}, .offset = Vec2{-70, 9}});
    EXPECT_EQ(screen.show(scene, options), 0U);
}

TEST(GpuScene, GivesBackChunksAndPagesThatAreLongOutOfView) {
    Random random(1);
    Map map{.kind = MapKind::tiled, .size = {1600, 1}, .tile_size = {8, 8}, .layers = {{}}};
    for (int sheet = 0; sheet < 200; ++sheet) {
        map.tilesets.push_back(random_tileset(random, {8, 8}, std::to_string(sheet) + ".png"));
        for (Coord tile = 0; tile < 8; ++tile) {
            map.layers[0].cells.set({Coord{8} * sheet + tile, 0}, Cell{sheet, tile});
        }
    }
    TileLayerRenderer renderer(map);
    Screen screen({.page_side = 64, .chunk_side = 64, .spare_frames = 20});
    std::size_t most_textures = 0;
    for (int x = 0; x < 12'800; x += 8) {
        ASSERT_TRUE(screen.equals(renderer, {.camera = {x + 0.0, 0}}));
        most_textures = std::max(most_textures, screen.gpu.textures.size());
    }
    const auto is_written = [](GpuVertex vertex) { return vertex.u != 0; };
    EXPECT_LE(std::ranges::count_if(screen.gpu.buffers.at(0), is_written), 2 * 80)
        << "of 1,600 quads";
    EXPECT_LE(most_textures, 7U) << "of 45";
}

TEST(GpuScene, SharesBuffersOutAndDeletesThemFarFromTheOrigin) {
    Random random(2);
    Scene scene = sea({2, 2});
    TileLayerRenderer renderer(scene);
    Screen screen({.chunk_side = 12, .spare_frames = 3});
    std::size_t most_buffers = 0;
    for (const Coord far : {-16'400, 16'360, 999'400}) {
        for (int frame = 0; frame < 100; ++frame) {
            for (int edit = 0; edit < 60; ++edit) {
                scene.set_cell(0, random.inside({far, -30, 90, 60}), Cell{0, random.below(16)});
            }
            const Vec2 camera = to_vec(random.inside({far, -30, 40, 20}));
            ASSERT_TRUE(screen.equals(renderer, {.camera = camera}));
            most_buffers = std::max(most_buffers, screen.gpu.buffers.size());
        }
    }
    for (int frame = 0; frame < 40; ++frame) {
        screen.show(scene, {.camera = {0, 5000}});
    }
    EXPECT_GT(most_buffers, 2U);
    EXPECT_TRUE(screen.gpu.buffers.empty());
}

TEST(GpuScene, RefusesWhatItCannotHold) {
    EXPECT_THROW(GpuScene({.page_side = 8192}), std::invalid_argument);
    EXPECT_THROW(GpuScene({.chunk_side = 7}), std::invalid_argument);
    Scene scene = sea({2, 2});
    scene.set_cell(0, {2400, 2400}, Cell{0, 0});
    GpuScene gpu({.chunk_side = 8});
    EXPECT_THROW((void)gpu.frame(scene, {2400, 2400}), Error);
    EXPECT_FALSE(gpu.frame(scene, {8, 8}).draws.empty());
}

}  // namespace
}  // namespace tilereel::test
