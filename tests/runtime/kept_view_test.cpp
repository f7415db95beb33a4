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

}  // namespace
}  // namespace tilereel::test
