#include "runtime/model/pixel.hpp"
#include "support/allocations.hpp"
#include "support/made_maps.hpp"

namespace tilereel::test {
namespace {

TEST(Renderer, ThreadsAndLayerRangesGiveOnePicture) {
    for_seeds(30, [](Random& random) {
        Random twin = random;
        TileLayerRenderer renderer = random_renderer(random);
        TileLayerRenderer threaded = random_renderer(twin, 3);
        const Milliseconds time = random.below(900) * 1ms;
        const Image whole = picture(renderer, {time});
        ASSERT_TRUE(picture(threaded, {time}) == whole);
        Image stacked(whole.size());  // A layer alone cannot skip what others cover.
        for (std::size_t layer = 0; layer < renderer.layers().size(); ++layer) {
            renderer.render(stacked.view(), {.time = time, .layers = {layer, layer + 1}});
        }
        ASSERT_TRUE(stacked == whole);
    });
}

TEST(Renderer, AViewIsACutOfTheWholePicture) {
    for_seeds(60, [](Random& random) {
        TileLayerRenderer renderer = random_renderer(random);
        const Image whole = picture(renderer, {.background = Color{9, 8, 7, 255}});
        const Rect cut = intersect(rect_at(random.inside(rect_at({}, whole.size())), {13, 9}),
                                   rect_at({}, whole.size()));
        Image part(cut.size());
        const ImageView upside_down{part.row(cut.height - 1), cut.size(), -cut.width * 4,
                                    PixelFormat::bgra};
        renderer.render(upside_down, {.camera = to_vec(corner(cut)) - Vec2{0.75, 0.25},
                                      .background = Color{9, 8, 7, 255}});
        for_each_point(rect_at({}, cut.size()), [&](Point at) {
            ASSERT_EQ(red_and_blue_swapped(part.row(cut.height - 1 - at.y)[at.x]),
                      whole.row(cut.y + at.y)[cut.x + at.x]);
        });
    });
}

TEST(Renderer, UpdateDrawsOnlyWhatChangedAndSaysWhere) {
    for_seeds(25, [](Random& random) {
        TileLayerRenderer renderer = random_renderer(random);
        Image kept(renderer.size());
        RenderOptions options;
        for (int step = 0; step < 12; ++step) {
            Image untouched = kept;
            options.time += (random.below(70) - 10) * 1ms;
            options.camera.x += step % 5 == 4 ? 3 : 0;
            if (step % 4 == 3 && renderer.layers()[0].kind == LayerKind::tile) {
                renderer.set_cell(0, {1, 1}, step < 6 ? std::optional(Cell{0, 5}) : std::nullopt);
            }
            for (const Rect& area : renderer.update(kept.view(), options)) {
                for_each_point(area,
                               [&](Point at) { untouched.row(at.y)[at.x] = kept.row(at.y)[at.x]; });
            }
            ASSERT_TRUE(kept == untouched);
            ASSERT_TRUE(renderer.update(kept.view(), options).empty());
            RenderOptions later = options;
            later.time = std::min<Milliseconds>(renderer.next_change(kept.size(), options) - 0.5ms,
                                                options.time + 1h);
            ASSERT_TRUE(kept == picture(renderer, options) && kept == picture(renderer, later));
        }
    });
}

TEST(Renderer, OneChangedCellIsOneSmallRectangle) {
    Map map = flat_map({64, 64});
    map.render_scale = 8;
    for_each_point({0, 0, 64, 64}, [&](Point at) {
        map.layers[0].cells.set(at, at == Point{5, 6} ? cell_playing("c") : Cell{});
    });
    TileLayerRenderer renderer(map, ClipSet{.clips = {clip_of("c", {{1, 100}, {2, 100}})}});
    Image screen(renderer.size());
    renderer.update(screen.view());
    const std::span<const Rect> drawn = renderer.update(screen.view(), {100ms});
    EXPECT_EQ(std::vector(drawn.begin(), drawn.end()), std::vector{renderer.cell_rect({5, 6})});
}

TEST(Renderer, PaintingATileThatHasNoPictureIsWarnedOfOnce) {
    TileLayerRenderer renderer(flat_map(), ClipSet{.clips = {clip_of("c", {{1, 100}})}});
    renderer.set_cell(0, {0, 0}, Cell{0, 1});
    renderer.set_cell(0, {1, 0}, cell_playing("c", 999));
    EXPECT_TRUE(renderer.warnings().empty());
    for (const Cell& cell : {Cell{0, 999}, Cell{7, 0}, Cell{0, 999, {.horizontal = true}}}) {
        renderer.set_cell(0, {2, 0}, cell);
    }
    ASSERT_EQ(codes(renderer.warnings()), std::vector<std::string>(2, "tile-out-of-range"));
    EXPECT_EQ(renderer.warnings()[1].message,
              "a cell was set to tile 0 of tileset 7, which has no picture");
}

TEST(Renderer, CoveredCellsAreCountedButNotListed) {
    Map map = flat_map();
    map.layers.push_back({.name = "top", .z_index = 1});
    for_each_point({0, 0, 4, 1}, [&](Point at) { map.layers[0].cells.set(at, Cell{0, 1}); });
    map.layers[1].cells.set({0, 0}, Cell{0, 2});
    map.layers[1].cells.set({1, 0}, Cell{0, 999});
    TileLayerRenderer renderer(map);
    EXPECT_EQ(renderer.draw_list({4, 1}).size(), 4U);
    Image screen({4, 1});
    const RenderStats stats = renderer.render(screen.view());
    EXPECT_EQ(std::tuple(stats.drawn_tiles, stats.skipped_tiles, stats.visible_layers),
              std::tuple(5, 1, 2));
    EXPECT_EQ(reds(renderer, 0ms), (std::vector{2, 1, 1, 1}));
}

TEST(Renderer, ParallaxIsAppliedOnlyOnRequest) {
    Map map = flat_map({8, 1});
    map.kind = MapKind::tiled;
    map.layers[0].parallax = {0.5, 1};
    map.layers[0].cells.set({0, 0}, Cell{0, 7});
    TileLayerRenderer renderer(map);
    EXPECT_EQ(renderer.draw_list({8, 1}, {.camera = {-2, 0}})[0].x, 2);
    EXPECT_EQ(renderer.draw_list({8, 1}, {.camera = {-2, 0}, .parallax = true})[0].x, 3);
}

TEST(Renderer, ASteadyFrameAllocatesNothing) {
    const std::size_t at_start = allocation_count();
    TileLayerRenderer renderer(load_map(source_folder() / "examples/harbour/harbour.json"),
                               {find_tileanims(source_folder() / "examples/harbour")},
                               {.threads = 2});
    Image screen({200, 120});
    renderer.render(screen.view());
    const std::size_t before = allocation_count();
    ASSERT_GT(before, at_start) << "allocations are not being counted";
    for (int frame = 0; frame < 40; ++frame) {
        renderer.render(screen.view(), {frame * 77ms, to_vec(Point{frame, frame} +
                                                             Point{frame * Coord{3}, frame})});
    }
    EXPECT_EQ(allocation_count(), before);
}

TEST(Renderer, FarCellsAndHugeSpritesCostNoMemory) {
    Map map = flat_map();
    constexpr Coord far = (Coord{1} << 31) - 1;
    map.layers[0].cells.set({far, -far}, Cell{0, 7});
    map.render_scale = 100'000;
    TileLayerRenderer renderer(map);
    Image screen({3, 3});
    renderer.render(screen.view(),
                    {.camera = to_vec(corner(renderer.cell_rect({far, -far}))) - Vec2{1, 1}});
    EXPECT_EQ(screen.row(0)[0], Color{});
    EXPECT_EQ(screen.row(1)[1], (Color{7, 0, 0, 255}));
    map.render_scale = 0.5;
    EXPECT_THROW(TileLayerRenderer{map}, Error);
}

TEST(Renderer, UpdateDrawsANewImageAtTheOldAddressWhole) {
    Map map = flat_map();
    for_each_point({0, 0, 4, 1}, [&](Point at) { map.layers[0].cells.set(at, Cell{0, at.x}); });
    TileLayerRenderer renderer(map);
    Image target(renderer.size());
    renderer.update(target.view());
    Image other = target;
    other.row(0)[3] = {};
    const Color* const address = target.row(0);
    target = other;
    ASSERT_EQ(target.row(0), address);
    EXPECT_EQ(renderer.update(target.view()).size(), 1U);
    Image moved_away = std::move(target);
    EXPECT_TRUE(renderer.update(moved_away.view()).empty());
    EXPECT_TRUE(moved_away == picture(renderer));
}

TEST(Renderer, UpdateNoticesBlankMemoryWithoutAnIdentity) {
    for_seeds(25, [](Random& random) {
        Map map = flat_map({6, 6});
        map.layers[0].cells.set({random.below(6), random.below(6)}, Cell{0, 3});
        TileLayerRenderer renderer(map);
        Image memory(renderer.size());
        const ImageView bare{memory.row(0), memory.size(), memory.size().width * 4};
        for (const Color blank : {Color{}, Color{}, Color{3, 0, 0, 255}, random_color(random)}) {
            std::fill(memory.row(0), memory.row(memory.size().height), blank);
            renderer.update(bare);
            ASSERT_TRUE(renderer.update(bare).empty());
            ASSERT_TRUE(memory == picture(renderer));
        }
    });
}

}  // namespace
}  // namespace tilereel::test
