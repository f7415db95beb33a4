#include "runtime/model/pixel.hpp"
#include "support/made_maps.hpp"

namespace tilereel::test {
namespace {

constexpr Color ground{200, 100, 40, 255};
constexpr Color light{100, 200, 0, 255};

/// One cell of `ground`, under a layer of `light`.
Map lit_map(BlendMode mode, LayerKind kind = LayerKind::tile) {
    Map map{.size = {1, 1}, .tile_size = {8, 8}};
    for (const Color color : {ground, light}) {
        map.tilesets.push_back({.sheet = new_sheet(Image({8, 8}, color)), .tile_size = {8, 8}});
    }
    map.layers = {{.name = "ground"}, {.kind = kind, .name = "light"}};
    map.layers[0].cells.set({}, Cell{0, 0});
    Layer& top = map.layers[1];
    top.blend_mode = mode;
    if (kind == LayerKind::tile) {
        top.cells.set({}, Cell{1, 0});
    } else if (kind == LayerKind::object) {
        top.objects.push_back({.position = {0, 8}, .tile = Cell{1, 0}});
    } else {
        top.image = map.tilesets[1].sheet;
    }
    return map;
}

Color color_of(const Map& map, const RenderOptions& options = {}) {
    TileLayerRenderer renderer(map);
    return picture(renderer, options).row(4)[4];
}

constexpr std::array<std::pair<BlendMode, Color>, 4> lit_colors{
    {{BlendMode::normal, light},
     {BlendMode::add, {255, 255, 40, 255}},
     {BlendMode::multiply, {78, 78, 0, 255}},
     {BlendMode::screen, {222, 222, 40, 255}}}};

TEST(Blend, EveryKindOfLayerMixesInEveryFormat) {
    for (const auto& [mode, expected] : lit_colors) {
        for (const LayerKind kind : {LayerKind::tile, LayerKind::object, LayerKind::image}) {
            TileLayerRenderer renderer(lit_map(mode, kind));
            for (const PixelFormat format :
                 {PixelFormat::rgba, PixelFormat::bgra, PixelFormat::rgbx, PixelFormat::bgrx}) {
                Image screen({8, 8});
                renderer.render({screen.row(0), screen.size(), screen.view().stride, format});
                EXPECT_EQ(screen.row(4)[4],
                          is_blue_first(format) ? red_and_blue_swapped(expected) : expected);
            }
            const std::span<const DrawItem> items = renderer.draw_list({8, 8});
            EXPECT_EQ(renderer.sprite(items.back().sprite).blend_mode, mode);
        }
    }
}

TEST(Blend, ALayerMixesWithTheBackgroundAndIsItselfOverNothing) {
    for (const auto& [mode, expected] : lit_colors) {
        EXPECT_EQ(color_of(lit_map(mode), {.layers = {1, 2}, .background = ground}), expected);
        EXPECT_EQ(color_of(lit_map(mode), {.layers = {1, 2}}), light);
    }
}

TEST(Blend, OpacityFadesASumAfterItIsClampedAndATintBefore) {
    Map map = lit_map(BlendMode::add);
    map.layers[1].opacity = 0.5;
    EXPECT_EQ(color_of(map), (Color{228, 178, 40, 255}));
    map.layers[1].opacity = 1;
    map.layers[1].tint = Color{255, 255, 255, 128};
    EXPECT_EQ(color_of(map), (Color{250, 200, 40, 255}));
}

TEST(Blend, AGroupHandsDownItsOpacityButNotItsMode) {
    Map map = lit_map(BlendMode::multiply);
    Layer group{.kind = LayerKind::group, .opacity = 0.5, .layers = {map.layers[1]}};
    group.blend_mode = BlendMode::add;
    map.layers[1] = group;
    EXPECT_EQ(color_of(map), (Color{139, 89, 20, 255}));
    map.layers[1].opacity = 1;
    map.layers[1].layers[0].blend_mode = BlendMode::normal;
    EXPECT_EQ(color_of(map), light);
}

TEST(Blend, ASpriteTooLargeToPrepareMixesToo) {
    for (const auto& [mode, expected] : lit_colors) {
        Map map = lit_map(mode, LayerKind::object);
        map.layers[1].objects[0].size = {100'000, 100'000};
        EXPECT_EQ(color_of(map), expected);
    }
}

TEST(Blend, AClipMapHasNoModes) {
    Map map = lit_map(BlendMode::add);
    map.kind = MapKind::clip_map;
    EXPECT_EQ(color_of(map), light);
}

TEST(Blend, AMixedPixelIsStillPremultiplied) {
    for_seeds(1, [](Random& random) {
        for (int count = 0; count < 30'000; ++count) {
            const auto pixel = [&] {
                return premultiplied({255, 254, random_color(random).b, random_color(random).a});
            };
            const Blend blend{static_cast<BlendMode>(count % 4), random_color(random).a};
            const Color color = mixed(pixel(), pixel(), blend);
            ASSERT_LE(std::max({color.r, color.g, color.b}), color.a);
        }
    });
}

TEST(Blend, DiffSeesTheModeAndNamesItsLayer) {
    for (const auto& first : lit_colors) {
        for (const auto& second : lit_colors) {
            TileLayerRenderer a(lit_map(first.first));
            TileLayerRenderer b(lit_map(second.first, LayerKind::image));
            EXPECT_EQ(diff(a, b).value_or(Difference{}).layer, first == second ? "" : "light");
        }
    }
    Map baked = lit_map(BlendMode::normal);
    baked.tilesets[1].sheet = new_sheet(Image({8, 8}, lit_colors[2].second));
    TileLayerRenderer a(lit_map(BlendMode::multiply));
    TileLayerRenderer b(baked);
    EXPECT_FALSE(diff(a, b));
}

TEST(ObjectOpacity, MultipliesItsLayersAndIsClamped) {
    Map map = lit_map(BlendMode::normal, LayerKind::object);
    map.layers[1].opacity = 0.5;
    for (const auto& [opacity, alpha] : {std::pair{0.5, 64}, {0.0, 0}, {-1.0, 0}, {7.0, 128}}) {
        map.layers[1].objects[0].opacity = opacity;
        EXPECT_EQ(color_of(map, {.layers = {1, 2}}).a, alpha);
    }
}

}  // namespace
}  // namespace tilereel::test
