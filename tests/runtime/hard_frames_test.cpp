// The frames that take another way than plain tiles into plain pixels.
#include "runtime/model/pixel_layout.hpp"
#include "runtime/raster/cpu_renderer.hpp"
#include "support/allocations.hpp"
#include "support/made_maps.hpp"
#include "support/simd_targets.hpp"

namespace tilereel::test {
namespace {

Image noise_picture(Random& random, Size size) {
    Image image(size);
    std::generate(image.row(0), image.row(size.height), [&] { return random_color(random); });
    return image;
}

/// Draws the detailed list one pixel at a time, from samples, as pixel.hpp defines it.
Image by_definition(const Scene& scene, Image target, const RenderOptions& options) {
    ListBuilder lists(SceneState::of(scene), SpriteUse::measuring);
    const SpriteBank& bank = lists.bank();
    for (const DetailedItem& each :
         lists.build_detailed(target.size(), rect_at({}, target.size()), options)) {
        const auto [x, y, sprite] = each.item;
        const Rect area =
            intersect(moved(bank.sprite_bounds(sprite), {x, y}), rect_at({}, target.size()));
        for_each_point(area, [&, item = each.item](Point at) {
            Color top;
            bank.sample(item.sprite, at - Point{item.x, item.y}, {&top, 1});
            Color& pixel = target.row(at.y)[at.x];
            pixel = mixed_into(top, pixel, true, bank.style_of(item.sprite).blend);
        });
    }
    return target;
}

Map tiled_map(Random& random, Size cells, Size tile) {
    Map map{.kind = MapKind::tiled};
    map.size = cells;
    map.tile_size = tile;
    map.tilesets.push_back(random_tileset(random, tile, "a.png"));
    return map;
}

Layer painted_layer(Random& random, Size cells, TileId first, TileId count, Coord one_in = 1) {
    Layer layer;
    for_each_point(rect_at({}, cells), [&](Point at) {
        if (random.below(one_in) == 0) {
            layer.cells.set(at, Cell{0, first + random.below(count)});
        }
    });
    return layer;
}

Layer image_layer(Image image, bool repeats = false) {
    Layer layer{.kind = LayerKind::image};
    layer.image.emplace().image = std::make_shared<const Image>(std::move(image));
    layer.repeat_x = layer.repeat_y = repeats;
    return layer;
}

Layer turned_objects(Random& random, Coord count, const Rect& area, Coord side) {
    Layer layer{.kind = LayerKind::object};
    for (Coord index = 0; index < count; ++index) {
        MapObject& object = layer.objects.emplace_back();
        object.id = index + 1;
        object.tile = Cell{0, random.below(sheet_tiles)};
        object.position = to_vec(random.inside(area));
        object.size = to_vec(Size{side, 1 + random.below(2 * side)});
        object.rotation = static_cast<double>(random.below(360));
    }
    return layer;
}

TEST(HardFrames, EverySimdTargetStraightensEveryColourAsTheReferenceDoes) {
    Image sprite({256, 256});
    for_each_point({0, 0, 256, 256}, [&](Point at) {
        const auto value = static_cast<std::uint8_t>(std::min(at.x, at.y));
        sprite.row(at.y)[at.x] = {value, 0, value, static_cast<std::uint8_t>(at.y)};
    });
    const PreparedSprite prepared{sprite.row(0), 0, 0, 256, 256, Coverage::blended};
    const DrawItem item;
    for_simd_targets([&] {
        for (const Color below : {Color{}, Color{9, 99, 199, 0}, Color{250, 3, 77, 130}}) {
            Image expected(sprite.size(), below);
            Image actual = expected;
            rasterize_reference({expected.view(), {0, 0, 256, 256}, {&item, 1}, &prepared});
            rasterize({actual.view(), {0, 0, 256, 256}, {&item, 1}, &prepared});
            ASSERT_TRUE(actual == expected);
        }
    });
}

TEST(HardFrames, TranslucentGroundAndTurnedObjectsEqualTheDefinitionOnAnyTarget) {
    for_simd_targets([] {
        for_seeds(9, [](Random& random) {
            const Size cells{5, 4};
            Map map = tiled_map(random, cells, {8 * (1 + random.below(3)), 16});
            map.layers.push_back(painted_layer(random, cells, 0, 12));
            map.layers.back().opacity = 0.5;
            map.layers.push_back(painted_layer(random, cells, 4, 12, 2));
            map.layers.push_back(painted_layer(random, cells, 4, 12, 2));
            map.layers.push_back(turned_objects(random, 2, {0, 0, 60, 60}, 25));
            TileLayerRenderer renderer(map);
            const Size size = renderer.size();
            for (const Image& below :
                 {Image(size), Image(size, {7, 8, 9, 255}), noise_picture(random, size)}) {
                const RenderOptions options{.camera = to_vec(random.inside({-3, -3, 6, 6}))};
                Image actual = below;
                renderer.render(actual.view(), options);
                ASSERT_TRUE(actual == by_definition(renderer, below, options));
            }
        });
    });
}

TEST(HardFrames, AVeilOfAnyAlphaDimsEveryValueAsTheDefinitionDoes) {
    Image ramp({272, 4});
    for_each_point(rect_at({}, ramp.size()), [&](Point at) {
        const auto value = static_cast<std::uint8_t>(at.x);
        ramp.row(at.y)[at.x] = {value, static_cast<std::uint8_t>(255 - value), value, 255};
    });
    for (int alpha = 1; alpha < 255; ++alpha) {
        Image fog(ramp.size(), {200, 90, 7, static_cast<std::uint8_t>(alpha)});
        std::fill_n(fog.row(1), 256, Color{});
        TileLayerRenderer renderer(Map{.kind = MapKind::tiled,
                                       .size = {17, 1},
                                       .tile_size = {16, 4},
                                       .layers = {image_layer(fog)}});
        const Image expected = by_definition(renderer, ramp, {});
        for_simd_targets([&] {
            Image actual = ramp;
            renderer.render(actual.view());
            ASSERT_TRUE(actual == expected) << alpha;
        });
    }
}

TEST(HardFrames, OnlyAnImageOfOneAlphaBesidesClearIsAVeil) {
    for (const int last_alpha : {255, 0, 155}) {
        Image fog({64, 8}, {90, 90, 120, 255});
        fog.row(7)[63].a = static_cast<std::uint8_t>(last_alpha);
        Map map{.kind = MapKind::tiled,
                .size = {8, 1},
                .tile_size = {8, 8},
                .layers = {image_layer(fog)}};
        map.layers[0].opacity = 0.4;
        const Scene scene(map);
        ListBuilder lists(SceneState::of(scene), SpriteUse::drawing);
        const SpriteId sprite = lists.build({64, 8}, {}).items[0].sprite;
        EXPECT_EQ(lists.bank().prepared_sprites(false)[sprite].veil,
                  last_alpha != 155 ? veil_of(102) : 0);
    }
}

/// Draws over an opaque target and a translucent one, and on a background in the other order of
/// channels.
void expect_the_definition(Random& random, TileLayerRenderer& renderer, Size size, Point camera) {
    RenderOptions options{.camera = to_vec(camera)};
    const Image opaque(size, {7, 8, 9, 255});
    for (const Image& below : {opaque, noise_picture(random, size)}) {
        Image actual = below;
        renderer.render(actual.view(), options);
        ASSERT_TRUE(actual == by_definition(renderer, below, options));
    }
    options.background = random.below(3) == 0 ? Color{} : random_color(random);
    const Image expected = by_definition(renderer, Image(size, *options.background), options);
    Image actual = opaque;
    ImageView blue_first = actual.view();
    blue_first.format = PixelFormat::bgra;
    renderer.render(blue_first, options);
    std::transform(actual.row(0), actual.row(size.height), actual.row(0), red_and_blue_swapped);
    ASSERT_TRUE(actual == expected);
}

TEST(HardFrames, LayersOfAnyTileSizeOffsetAndOpacityEqualTheDefinition) {
    for_simd_targets([] {
        for_seeds(16, [](Random& random) {
            constexpr std::array<Coord, 10> widths{5, 8, 9, 12, 16, 20, 24, 29, 32, 48};
            const Size tile{widths.at(random.below(widths.size())), 3 + random.below(15)};
            Map map = tiled_map(random, {12, 2}, tile);
            for (Coord count = 1 + random.below(7); count > 0; --count) {
                const bool is_ground = map.layers.empty() && random.below(3) > 0;
                Layer layer = is_ground
                                  ? painted_layer(random, map.size, 0, 4)
                                  : painted_layer(random, map.size, 0, 16, 1 + random.below(2));
                layer.offset.x = random.below(5) == 0 ? 3 : 0;
                layer.opacity = random.below(4) == 0 ? 0.6 : 1;
                map.layers.push_back(std::move(layer));
            }
            TileLayerRenderer renderer(map);
            expect_the_definition(random, renderer, renderer.size(),
                                  random.inside({-6, -6, 12, 12}));
            renderer.scene().set_layer(random.below(std::ssize(map.layers)), {.opacity = 0.3});
            expect_the_definition(random, renderer, renderer.size(), {});
        });
    });
}

TEST(HardFrames, HazeAndTurnedObjectsEqualTheDefinitionAsTheyMoveOffTheGrid) {
    for_seeds(4, [](Random& random) {
        Map map = tiled_map(random, {20, 10}, {16, 16});
        map.layers.push_back(painted_layer(random, map.size, 0, 8));
        map.layers.push_back(turned_objects(random, 12, {0, 0, 300, 150}, 40));
        const bool is_even = random.below(2) == 0;
        map.layers.push_back(image_layer(
            is_even ? Image({3, 5}, {9, 90, 200, 77}) : noise_picture(random, {100, 70}), true));
        TileLayerRenderer renderer(map);
        expect_the_definition(random, renderer, {290, 150}, random.inside({-9, -9, 18, 18}));
        for (const std::size_t layer : {1, 2}) {
            renderer.scene().set_layer(layer, {.offset = to_vec(random.inside({1, 1, 9, 9}))});
        }
        expect_the_definition(random, renderer, {290, 150}, {});
    });
}

TEST(HardFrames, MoreItemsThanAStackCanNameEqualTheDefinition) {
    Random random(3);
    Map map = tiled_map(random, {900, 1}, {8, 4});
    map.layers.assign(4, painted_layer(random, map.size, 4, 8));
    TileLayerRenderer renderer(map);
    ASSERT_GT(renderer.draw_list(renderer.size(), {}).size(), Stack::most_sources);
    expect_the_definition(random, renderer, renderer.size(), {3, 0});
}

/// Diamonds or hexagons that lie on the blocks of a Compositor, with some of what does not.
Map overlapping_map(Random& random) {
    Map map = tiled_map(random, {4, 4}, {32 * (1 + random.below(2)), 16});
    map.orientation =
        std::array{Orientation::isometric, Orientation::staggered, Orientation::hexagonal}.at(
            random.below(3));
    map.tilesets.push_back(random_tileset(random, {32, 40}, "tall.png"));
    // Every tile gets a clear block, and an opaque one.
    Image tall = *picture_of(map.tilesets[1], 0).image;
    for_each_point(rect_at({}, tall.size()), [&](Point at) {
        if (at.x % 32 < 16 && at.y % 40 < 16) {
            tall.row(at.y)[at.x].a = at.y % 40 < 8 ? 0 : 255;
        }
    });
    map.tilesets[1].sheet = new_sheet(std::move(tall));
    if (random.below(3) == 0) {
        map.layers.push_back(image_layer(noise_picture(random, {70, 30})));
    }
    for (Coord count = random.below(4) == 0 ? 12 : 2; count > 0; --count) {
        Layer layer = painted_layer(random, map.size, count > 2 ? 4 : 0, count > 2 ? 8 : 16);
        layer.cells.set(random.inside(rect_at({}, map.size)), Cell{1, random.below(sheet_tiles)});
        layer.offset.x = random.below(12) == 0 ? 3 : 0;
        map.layers.push_back(std::move(layer));
    }
    map.layers.push_back(turned_objects(random, random.below(2), {0, 0, 60, 60}, 20));
    map.layers.push_back(painted_layer(random, map.size, 4, 8, 4));
    return map;
}

TEST(HardFrames, OverlappingTilesEqualTheDefinitionOnAnyTarget) {
    for_simd_targets([] {
        for_seeds(15, [](Random& random) {
            TileLayerRenderer renderer(overlapping_map(random), ClipSet{}, {.threads = 2});
            const Size size{1 + random.below(120), 1 + random.below(60)};
            expect_the_definition(random, renderer, size, random.inside({-20, -20, 60, 30}));
        });
    });
}

TEST(HardFrames, AStackOfAnyDepthEqualsTheDefinition) {
    for_seeds(4, [](Random& random) {
        Map map = tiled_map(random, {1, 1}, {32, 16});
        map.orientation = Orientation::isometric;
        const TileId kinds = 4 * (1 + random.below(2));
        for (std::size_t count = 0; count < 2 * Stack::deepest + 3; ++count) {
            map.layers.push_back(painted_layer(random, map.size, 4, kinds));
        }
        TileLayerRenderer renderer(map);
        const Image below = noise_picture(random, {400, 100});
        Image actual = below;
        renderer.render(actual.view());
        ASSERT_TRUE(actual == by_definition(renderer, below, {}));
    });
}

TEST(HardFrames, DiamondsGoThroughTheCompositorAndScrollWithoutAllocating) {
    Random random(4);
    Map map = tiled_map(random, {12, 12}, {32, 16});
    map.orientation = Orientation::isometric;
    map.layers.push_back(painted_layer(random, map.size, 4, 4));
    TileLayerRenderer renderer(map);
    Image screen(renderer.size());
    renderer.render(screen.view());
    const std::size_t before = allocation_count();
    renderer.render(screen.view(), {.camera = {5, 3}});
    EXPECT_EQ(allocation_count(), before);

    ListBuilder lists(SceneState::of(renderer), SpriteUse::drawing);
    const Frame frame = lists.build(screen.size(), {.camera = {5, 3}});
    Compositor compositor(lists.bank().block_size());
    compositor.reserve(screen.size());
    compositor.begin(screen.view(), frame.area, frame.grid_origin);
    EXPECT_EQ(frame.items.size(), 144U);
    EXPECT_TRUE(compositor.add(frame.items, lists.bank().prepared_sprites(false)).empty());
}

TEST(HardFrames, PatchesAndBandsEqualTheDefinitionWhateverTheBudget) {
    for_seeds(4, [](Random& random) {
        Map map = tiled_map(random, {40, 24}, {16, 16});
        map.orientation = random.below(2) == 0 ? Orientation::orthogonal : Orientation::isometric;
        map.layers.push_back(image_layer(noise_picture(random, {600, 300})));
        map.layers.push_back(painted_layer(random, map.size, 0, 16, 3));
        map.layers.push_back(turned_objects(random, 2, {0, 0, 500, 300}, 260));
        map.layers.push_back(turned_objects(random, 6, {0, 0, 700, 300}, 60));
        const Scene scene(map);
        CpuRenderer renderer(SceneState::of(scene), 2);
        PatchCache& patches = renderer.patches;
        const std::size_t budget = random.below(2) == 0 ? 300'000 : 30'000'000;
        patches = PatchCache(budget);
        for (int frame = 0; frame < 2; ++frame) {
            const RenderOptions options{.camera = to_vec(random.inside({0, 0, 200, 100}))};
            const Image below({500, 160}, {1, 2, 3, 255});
            Image actual = below;
            renderer.render(actual.view(), options);
            ASSERT_TRUE(actual == by_definition(scene, below, options));
            ASSERT_LT(patches.bytes(), budget + 300'000);
        }
    });
}

TEST(HardFrames, OnlyWhatAViewShowsOfALargeImageIsPreparedAndOnlyOnce) {
    Random random(1);
    Map map = tiled_map(random, {8, 8}, {16, 16});
    map.layers.push_back(image_layer(Image({2048, 2048}, {5, 6, 7, 255})));
    map.layers.push_back(painted_layer(random, map.size, 0, 4));
    CpuRenderer renderer(SceneState::of(Scene(map)));
    const PatchCache& patches = renderer.patches;
    Image screen({64, 64});
    renderer.render(screen.view(), {});
    EXPECT_EQ(renderer.lists.build(screen.size(), {}).items.size(), 16U) << "the tiles cover it";
    EXPECT_EQ(patches.bytes(), 0U);

    renderer.render(screen.view(), {.camera = {1100, 1100}});
    EXPECT_EQ(screen, Image({64, 64}, {5, 6, 7, 255}));
    EXPECT_EQ(patches.bytes() / (std::size_t{4} * 256 * 256), 1U);
    const std::size_t before = allocation_count();
    renderer.render(screen.view(), {.camera = {1110, 1120}});
    EXPECT_EQ(allocation_count(), before);
}

TEST(HardFrames, ASmallRepeatingImageTakesFewItems) {
    Random random(2);
    const Image pattern = noise_picture(random, {3, 5});
    Map map = tiled_map(random, {8, 8}, {16, 16});
    map.layers.push_back(image_layer(pattern, true));
    TileLayerRenderer renderer(map);
    Image screen({300, 40});
    const RenderOptions options{.camera = {-7, 11}};
    renderer.render(screen.view(), options);
    for_each_point(rect_at({}, screen.size()), [&](Point at) {
        const Color expected = pattern.row((at.y + 11) % 5)[floor_mod(at.x - 7, 3)];
        ASSERT_EQ(screen.row(at.y)[at.x], straight(premultiplied(expected)));
    });
    EXPECT_LE(renderer.draw_list(screen.size(), options).size(), 20U);
}

TEST(HardFrames, AnIndexFindsExactlyTheAreasThatTouchAView) {
    for_seeds(40, [](Random& random) {
        const auto some_area = [&] {
            const Coord most = Coord{8} << random.below(9);
            return rect_at(random.inside({-1000, -1000, 2000, 2000}),
                           {random.below(most), random.below(most)});
        };
        std::vector<Rect> areas(random.below(2) == 0 ? 200 : 1500);
        std::generate(areas.begin(), areas.end(), some_area);
        const Rect view = some_area();
        AreaIndex all;
        std::vector<std::int64_t> expected;
        for (std::int64_t index = 0; index < std::ssize(areas); ++index) {
            all.add(areas[index], index);
            if (random.below(4) == 0) {
                all.remove(areas[index], index);
            } else if (!intersect(areas[index], view).empty()) {
                expected.push_back(index);
            }
        }
        std::vector<std::int64_t> found;
        all.find(view, found);
        ASSERT_EQ(found, expected);
    });
}

TEST(HardFrames, LinesHoldEachCellOnceAndInDrawingOrder) {
    for_seeds(200, [](Random& random) {
        Map map = random_tiled_map(random);
        const Layout layout(map);
        const Rect cells =
            rect_at(random.inside({-4, -4, 8, 8}), {random.below(7), random.below(7)});
        const Rect corners = rect_at(layout.corner_of(corner(cells)) - Point{20, 5}, {50, 30});
        std::vector<Point> expected;
        for_each_point(cells, [&](Point cell) {
            if (corners.contains(layout.corner_of(cell))) {
                expected.push_back(cell);
            }
        });
        std::sort(expected.begin(), expected.end(),
                  [&](Point a, Point b) { return layout.order_of(a) < layout.order_of(b); });
        std::vector<Point> walked;
        for (Coord number = 0; number < layout.line_count(cells).value_or(0); ++number) {
            const CellLine line = layout.line_of(cells, number).within(corners);
            for (Coord index = 0; index < line.count; ++index) {
                walked.push_back(line.first + line.step * index);
                ASSERT_EQ(line.corner + line.advance * index, layout.corner_of(walked.back()));
            }
        }
        ASSERT_EQ(walked, expected);
    });
}

/// Pixels in any format, by rows or by columns, with gaps, and perhaps backwards.
struct LooseImage {
    LooseImage(Random& random, Size size) {
        const auto format = static_cast<PixelFormat>(random.below(6));
        const bool by_columns = random.below(2) == 0;
        const Coord near = pixel_bytes(format) + std::max<Coord>(0, random.below(4) - 1);
        const Coord far = near * (by_columns ? size.height : size.width) + random.below(3);
        bytes.resize(far * (by_columns ? size.width : size.height));
        std::generate(bytes.begin(), bytes.end(), [&] { return random_color(random).r; });
        view = {bytes.data(), size, by_columns ? near : far, format, 0, by_columns ? far : near};
        if (random.below(4) == 0) {
            view.pixels = bytes_at(view, {0, size.height - 1});
            view.stride = -view.stride;
        }
    }

    /// Copies the channels to a plain image, or back.
    void exchange(Image& plain, bool back) const {
        for_each_point(rect_at({}, view.size), [&](Point at) {
            auto* const ours = reinterpret_cast<std::uint8_t*>(plain.row(at.y) + at.x);
            std::uint8_t* const theirs = bytes_at(view, at);
            std::copy_n(back ? ours : theirs, pixel_bytes(view.format), back ? theirs : ours);
        });
    }

    std::vector<std::uint8_t> bytes;
    ImageView view;
};

TEST(HardFrames, AnyLayoutOfPixelsGetsThePlainPictureAndNothingElseIsTouched) {
    for_simd_targets([] {
        for_seeds(40, [](Random& random) {
            TileLayerRenderer renderer = random_renderer(random, 2);
            const Size size{1 + random.below(40), 1 + random.below(40)};
            const LooseImage loose_sprite(random, {9, 11});
            Image sprite({9, 11});
            loose_sprite.exchange(sprite, false);
            std::array sprites{PlacedSprite{sprite.view(), {3, 2}}};
            sprites[0].image.format = plain_format(loose_sprite.view.format);
            RenderOptions options{.sprites = sprites,
                                  .zoom = std::array{1.0, 1.0, 2.5, 0.5}.at(random.below(4))};
            if (random.below(2) == 0) {
                options.background = random_color(random);
                options.viewport = Rect{0, 0, 1 + random.below(40), 40};
            }
            Random twin = random;
            const LooseImage expected(random, size);
            const LooseImage actual(twin, size);
            Image plain(size);
            expected.exchange(plain, false);
            renderer.render(
                {plain.row(0), size, size.width * 4, plain_format(expected.view.format)}, options);
            expected.exchange(plain, true);
            sprites[0].image = loose_sprite.view;
            renderer.render(actual.view, options);
            if (pixel_bytes(actual.view.format) == 4 && !has_alpha(actual.view.format)) {
                for_each_point(rect_at({}, size), [&](Point at) {
                    bytes_at(actual.view, at)[3] = bytes_at(expected.view, at)[3];
                });
            }
            ASSERT_EQ(actual.bytes, expected.bytes);
        });
    });
}

TEST(HardFrames, UpdateDrawsLittleOrEverythingAndEitherIsRight) {
    Random random(3);
    Map map = tiled_map(random, {40, 30}, {8, 8});
    map.layers.push_back(painted_layer(random, map.size, 0, 4));
    map.layers.push_back(painted_layer(random, map.size, 0, 16, 3));
    TileLayerRenderer renderer(map);
    Image screen(renderer.size());
    renderer.update(screen.view());
    for (const Coord edits : {5, 900, 20}) {
        for (Coord count = 0; count < edits; ++count) {
            const TileId tile = random.below(20);
            renderer.set_cell(1, random.inside({0, 0, 40, 30}),
                              tile < 16 ? std::optional(Cell{0, tile}) : std::nullopt);
        }
        Coord pixels = 0;
        for (const Rect& area : renderer.update(screen.view())) {
            pixels += area.width * area.height;
        }
        EXPECT_LE(pixels, edits < 100 ? 3 * edits * 64 : Coord{320} * 240);
        EXPECT_GE(pixels, edits < 100 ? 64 : 320 * 240);
        ASSERT_TRUE(screen == picture(renderer));
    }
}

}  // namespace
}  // namespace tilereel::test
