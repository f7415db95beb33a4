#include "render/raster.hpp"

#include <hwy/targets.h>

#include "render/pixel.hpp"
#include "render/renderer_state.hpp"
#include "support/made_maps.hpp"

namespace tilereel::test {
namespace {

TEST(Pixel, ScalingRoundsToTheNearestAndPremultiplyingRoundTrips) {
    for (unsigned alpha = 0; alpha < 256; ++alpha) {
        for (unsigned value = 0; value < 256; ++value) {
            ASSERT_EQ(scaled(value, alpha), (2 * value * alpha + 255) / 510);
            const Color color{static_cast<std::uint8_t>(std::min(value, alpha)), 0, 0,
                              static_cast<std::uint8_t>(alpha)};
            ASSERT_EQ(premultiplied(straight(color)), color);
        }
    }
}

TEST(Raster, EverySimdTargetEqualsTheReference) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        SCOPED_TRACE(hwy::TargetName(target));
        hwy::SetSupportedTargetsForTest(target);
        for_seeds(32, [](Random& random) {
            constexpr std::array<Coord, 8> widths{1, 7, 8, 16, 16, 24, 37, 64};
            const ClipScene scene =
                random_clip_scene(random, {widths.at(random.below(8)), widths.at(random.below(5))});
            TileLayerRenderer renderer(scene.map, scene.clips);
            Image expected({1 + random.below(renderer.size().width),
                            1 + random.below(renderer.size().height)});
            const bool opaque = random.below(2) == 0;
            for_each_point(rect_at({}, expected.size()), [&](Point at) {
                const Color color = random_color(random);
                expected.row(at.y)[at.x] = {color.r, color.g, color.b,
                                            opaque ? std::uint8_t{255} : color.a};
            });
            Image actual = expected;
            const auto format = static_cast<PixelFormat>(random.below(4));
            const auto listed = renderer.draw_list(
                actual.size(), {.camera = to_vec(random.inside({-5, -5, 20, 20}))});
            std::vector<DrawItem> items(listed.begin(), listed.end());
            for (std::size_t index = 0; index < listed.size();
                 index += 5) {  // Some that are off the grid.
                items.insert(items.begin() + random.below(std::ssize(items)),
                             {listed[index].x + 3, listed[index].y, listed[index].sprite});
            }
            const Rect clip = intersect(rect_at(random.inside({0, 0, 4, 4}), actual.size()),
                                        rect_at({}, actual.size()));
            const Stamp* stamps =
                RendererState::of(renderer).scene.cast.bank().stamps(is_blue_first(format));
            rasterize_reference({{expected.row(0), expected.size(), expected.view().stride, format},
                                 clip,
                                 items,
                                 stamps});
            rasterize({{actual.row(0), actual.size(), actual.view().stride, format},
                       clip,
                       items,
                       stamps});
            ASSERT_TRUE(actual == expected);
        });
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace tilereel::test
