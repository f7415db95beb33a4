#include "runtime/raster/kept_view.hpp"

#include "support/made_maps.hpp"

namespace tilereel::test {
namespace {

using namespace std::chrono_literals;

/// What is held of a frame, which is then kept for the first 100 ms.
Rect held_of(KeptViews& views, const Scene& scene, const RenderOptions& options) {
    Image screen({40, 30});
    KeptView* const kept = views.begin(*SceneState::of(scene), screen.view(), options);
    if (kept == nullptr) {
        return {-1, -1, 0, 0};
    }
    const Rect held = kept->restore(screen.view());
    for (const Rect& part : around(held, rect_at({}, screen.size()))) {
        kept->add(screen.view(), part, {0, 100});
    }
    return held;
}

TEST(KeptView, CamerasThatTakeTurnsEachHaveOne) {
    const Scene scene(flat_map());
    KeptViews views;
    const std::array cameras{RenderOptions{.zoom = 0.25}, RenderOptions{.zoom = 0.1},
                             RenderOptions{.camera = Vec2{900, 0}, .zoom = 0.25}};
    for (int frame = 0; frame < 4; ++frame) {
        for (const RenderOptions& options : cameras) {
            EXPECT_EQ(held_of(views, scene, options) == (Rect{0, 0, 40, 30}), frame >= 2);
        }
    }
}

TEST(KeptView, LastsWhileItScrollsAndUntilATileChanges) {
    const Scene scene(flat_map());
    KeptViews views;
    const auto held_at = [&](Vec2 camera, Milliseconds time) {
        return held_of(views, scene, {.time = time, .camera = camera, .zoom = 0.25});
    };
    EXPECT_EQ(held_at({0, 0}, 0ms), (Rect{-1, -1, 0, 0})) << "one frame is no sign of another";
    EXPECT_EQ(held_at({0, 0}, 10ms), Rect{});
    EXPECT_EQ(held_at({8, -4}, 20ms), (Rect{0, 1, 38, 29}));
    EXPECT_EQ(held_at({8, -4}, 30ms), (Rect{0, 0, 40, 30}));
    EXPECT_EQ(held_at({8, -4}, 100ms), Rect{});
    EXPECT_EQ(held_at({900, 0}, 100ms), (Rect{-1, -1, 0, 0}));
}

/// Opaque ground, of which one cell in `rarity` is animated, under faint turned objects.
Map crowded_map(Random& random, std::int64_t object_count, Coord rarity = 16) {
    Map map{.kind = MapKind::tiled, .size = {50, 40}, .tile_size = {8, 8}};
    map.tilesets = {random_tileset(random, map.tile_size, "a.png")};
    map.tilesets[0].tiles = {{.id = 0, .animation = {{0, 70}, {1, 50}, {2, 90}}}};
    map.layers = {{.name = "ground"}, {.kind = LayerKind::object, .opacity = 0.2}};
    for_each_point(rect_at({}, map.size), [&](Point at) {
        map.layers[0].cells.set(at, Cell{0, random.below(rarity) == 0 ? 0 : 1 + random.below(3)});
    });
    for (std::int64_t id = 1; id <= object_count; ++id) {
        MapObject& object = map.layers[1].objects.emplace_back();
        object.id = id;
        object.tile = Cell{0, random.below(30) == 0 ? 0 : 1 + random.below(sheet_tiles - 1)};
        object.position = to_vec(random.inside({0, 0, 400, 320}));
        object.size = {50, 40};
        object.rotation = static_cast<double>(random.below(360));
    }
    return map;
}

TEST(KeptView, AtZoomOneItIsOnlyForAViewThatIsCrowdedWithObjects) {
    Random random(1);
    const auto is_crowded = [&](std::int64_t objects, const RenderOptions& options,
                                int threads = 1) {
        const Scene scene(crowded_map(random, objects));
        return KeptViews(threads).is_crowded(*SceneState::of(scene), {80, 60}, options);
    };
    const Vec2 inside{150, 100};
    EXPECT_TRUE(is_crowded(120, {.camera = inside}));
    EXPECT_FALSE(is_crowded(10, {.camera = inside}));
    EXPECT_FALSE(is_crowded(120, {.camera = Vec2{9000, 100}}));
    EXPECT_FALSE(is_crowded(120, {.camera = inside, .layers = {0, 1}}));
    EXPECT_FALSE(is_crowded(120, {.camera = inside, .zoom = 4}));
    EXPECT_FALSE(is_crowded(120, {.camera = inside}, 8));
}

TEST(KeptView, ACrowdedViewWhoseTilesChangeEqualsOneThatIsDrawnWhole) {
    for_seeds(12, [](Random& random) {
        TileLayerRenderer renderer(crowded_map(random, 120, 1 + 15 * random.below(2)));
        TileLayerRenderer whole(renderer.scene());
        RenderOptions options{.camera = to_vec(random.inside({-20, 40, 150, 60}))};
        options.background =
            random.below(2) == 0 ? std::optional(random_color(random)) : std::nullopt;
        for (int frame = 0; frame < 24; ++frame) {
            options.time += 16ms;
            options.camera = Vec2(options.camera) + to_vec(random.inside({-5, -5, 12, 12}));
            Image actual({120, 90}, random_color(random));
            Image expected = actual;
            renderer.render(actual.view(), options);
            RenderOptions unkept = options;
            unkept.viewport = rect_at({}, expected.size());
            whole.render(expected.view(), unkept);
            ASSERT_TRUE(actual == expected) << "frame " << frame;
        }
    });
}

}  // namespace
}  // namespace tilereel::test
