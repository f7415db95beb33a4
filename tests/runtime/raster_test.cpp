#include "runtime/raster/raster.hpp"

#include "runtime/drawlist/list_builder.hpp"
#include "runtime/model/pixel.hpp"
#include "support/made_maps.hpp"
#include "support/simd_targets.hpp"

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

Blend random_blend(Random& random) {
    return {static_cast<BlendMode>(1 + random.below(3)), random_color(random).a};
}

/// Stamps 0 to 2 are opaque tiles. The others lie on a whole tile, on a part, or beyond it.
struct RandomStamps {
    RandomStamps(Random& random, Size tile) {
        for (std::size_t index = 0; index < prepared_sprites.size(); ++index) {
            Rect area = rect_at({}, tile);
            if (index >= 9) {
                area = rect_at(random.inside({-1, -1, 5, 5}), {tile.width - 3, tile.height - 3});
            }
            const Coverage coverage =
                index < 3 ? Coverage::opaque : static_cast<Coverage>(1 + index % 3);
            pixels[index].resize(area.width * area.height);
            for (Color& pixel : pixels[index]) {
                pixel = random_color(random);
                if (coverage != Coverage::blended) {
                    pixel.a = coverage == Coverage::opaque || random.below(2) == 0 ? 255 : 0;
                }
                pixel = premultiplied(pixel);
            }
            const auto narrow = [](Coord value) { return static_cast<std::int32_t>(value); };
            prepared_sprites[index] = {pixels[index].data(), narrow(area.x),      narrow(area.y),
                                       narrow(area.width),   narrow(area.height), coverage};
            if (index >= 3 && random.below(4) == 0) {
                prepared_sprites[index].coverage = Coverage::mixed;
                prepared_sprites[index].blend = random_blend(random);
            }
        }
    }

    std::array<std::vector<Color>, 12> pixels;
    std::array<PreparedSprite, 12> prepared_sprites;
};

TEST(Raster, LongRowsAndDeepStacksEqualTheReference) {
    for_simd_targets([] {
        for_seeds(36, [](Random& random) {
            const Size tile = random.below(3) == 0
                                  ? Size{4 + random.below(30), 4 + random.below(17)}
                                  : Size{8 * (1 + random.below(4)), 8 * (1 + random.below(2))};
            const RandomStamps made(random, tile);
            const Coord columns = 1 + random.below(80);
            std::vector<DrawItem> items;
            const auto add = [&](Coord column, Coord row, Coord sprite) {
                items.push_back({static_cast<std::int32_t>(column * tile.width),
                                 static_cast<std::int32_t>(row * tile.height),
                                 static_cast<SpriteId>(sprite)});
            };
            for (Coord row = 0; row < 2; ++row) {
                for (Coord column = 0; column < columns; ++column) {
                    add(column, row, random.below(3));
                }
                for (Coord count = random.below(400); count > 0; --count) {
                    add(random.below(std::min<Coord>(columns, 64)), row,
                        3 + random.below(row == 0 ? 9 : 6));
                }
            }
            Image expected({columns * tile.width, 2 * tile.height});
            Image actual = expected;
            const Rect clip = intersect(rect_at(random.inside({-9, -9, 18, 18}), actual.size()),
                                        rect_at({}, actual.size()));
            rasterize_reference({expected.view(), clip, items, made.prepared_sprites.data()});
            rasterize({actual.view(), clip, items, made.prepared_sprites.data()});
            ASSERT_TRUE(actual == expected);
        });
    });
}

TEST(Raster, EverySimdTargetPreparesASpriteAsTheReferenceDoes) {
    for_simd_targets([] {
        for_seeds(64, [](Random& random) {
            Image source({1 + random.below(40), 3});
            const bool cut_out = random.below(2) == 0;
            for_each_point(rect_at({}, source.size()), [&](Point at) {
                Color& pixel = source.row(at.y)[at.x];
                pixel = random_color(random);
                pixel.a = cut_out ? (pixel.a < 128 ? 0 : 255) : pixel.a;
            });
            source.row(2)[0].a = cut_out ? 0 : 254;
            ImageView view = source.view();
            view.format = static_cast<PixelFormat>(random.below(4));
            const bool blue_first = random.below(2) == 0;
            Image expected(source.size());
            Image actual(source.size());
            const Coverage most = prepare_pixels_reference(view, blue_first, expected.row(0));
            const Coverage found = prepare_pixels(view, blue_first, actual.row(0));
            ASSERT_TRUE(actual == expected);
            ASSERT_TRUE(found == most || (cut_out && found == Coverage::cut_out));
        });
    });
}

TEST(Raster, EverySimdTargetMixesAsTheReferenceDoesInEveryFormat) {
    for_simd_targets([] {
        for_seeds(96, [](Random& random) {
            Image sprite({1 + random.below(70), 4});
            Image expected(sprite.size());
            for_each_point(rect_at({}, sprite.size()), [&](Point at) {
                Color top = random_color(random);
                Color bottom = random_color(random);
                top.a = std::array<std::uint8_t, 3>{0, 255, top.a}.at(random.below(3));
                bottom.a = std::array<std::uint8_t, 4>{255, 255, 0, bottom.a}.at(at.y);
                sprite.row(at.y)[at.x] = premultiplied(top);
                expected.row(at.y)[at.x] = bottom;
            });
            Image actual = expected;
            const PreparedSprite prepared{.pixels = sprite.row(0),
                                          .width = static_cast<std::int32_t>(sprite.size().width),
                                          .height = 4,
                                          .coverage = Coverage::mixed,
                                          .blend = random_blend(random)};
            const DrawItem item;
            RasterJob job{expected.view(), rect_at({}, sprite.size()), {&item, 1}, &prepared};
            job.target.format = static_cast<PixelFormat>(random.below(4));
            rasterize_reference(job);
            job.target.pixels = actual.row(0);
            rasterize(job);
            ASSERT_TRUE(actual == expected);
        });
    });
}

TEST(Raster, EverySimdTargetEqualsTheReference) {
    for_simd_targets([] {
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
            ListBuilder lists(SceneState::of(renderer), SpriteUse::drawing);
            const auto listed =
                lists.build(actual.size(), {.camera = to_vec(random.inside({-5, -5, 20, 20}))})
                    .items;
            std::vector<DrawItem> items(listed.begin(), listed.end());
            for (std::size_t index = 0; index < listed.size();
                 index += 5) {  // Some that are off the grid.
                items.insert(items.begin() + random.below(std::ssize(items)),
                             {listed[index].x + 3, listed[index].y, listed[index].sprite});
            }
            const Rect clip = intersect(rect_at(random.inside({0, 0, 4, 4}), actual.size()),
                                        rect_at({}, actual.size()));
            const PreparedSprite* prepared_sprites =
                lists.bank().prepared_sprites(is_blue_first(format));
            rasterize_reference({{expected.row(0), expected.size(), expected.view().stride, format},
                                 clip,
                                 items,
                                 prepared_sprites});
            rasterize({{actual.row(0), actual.size(), actual.view().stride, format},
                       clip,
                       items,
                       prepared_sprites});
            ASSERT_TRUE(actual == expected);
        });
    });
}

}  // namespace
}  // namespace tilereel::test
