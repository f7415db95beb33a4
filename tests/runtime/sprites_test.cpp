#include "runtime/model/pixel.hpp"
#include "runtime/model/pixel_layout.hpp"
#include "support/allocations.hpp"
#include "support/made_maps.hpp"

namespace tilereel::test {
namespace {

/// Cells of 8 x 8, and a group of "trunks" and "crowns" over "ground". Every tile is 8 x 8.
Map grove() {
    Random random(1);
    Map map{.size = {4, 4}, .tile_size = {8, 8}};
    map.tilesets = {random_tileset(random, {8, 8}, "a.png")};
    map.layers = {{.name = "ground"}, {.kind = LayerKind::group, .name = "trees"}};
    map.layers[1].layers = {{.name = "trunks"}, {.name = "crowns"}};
    return map;
}

/// Each item as "x,y" of its cell, "#id" of its object or "s" and the sprite's index.
std::string order_of(TileLayerRenderer& renderer, std::span<const PlacedSprite> sprites) {
    std::string order;
    for (const DetailedItem& each :
         renderer.detailed_draw_list(renderer.size(), {.sprites = sprites})) {
        order += each.cell     ? std::to_string(each.cell->x) + "," + std::to_string(each.cell->y)
                 : each.object ? "#" + std::to_string(*each.object)
                               : "s" + std::to_string(each.placed.value_or(99));
        order += ' ';
    }
    return order;
}

TEST(Sprites, StandAmongTheTilesOfOneLayerByTheirFeet) {
    Map map = grove();
    for (Coord y = 0; y < 3; ++y) {
        map.layers[1].layers[0].cells.set({1, y}, Cell{});
    }
    map.layers[0].cells.set({0, 3}, Cell{});
    map.layers[1].layers[1].cells.set({2, 0}, Cell{});
    TileLayerRenderer renderer(map);
    Image hero({4, 6});
    const std::optional<LayerRange> trunks = renderer.find_layer("trunks");
    const auto at = [&](double y, std::optional<double> foot = {}) {
        return PlacedSprite{hero.view(), {9, y}, trunks, foot};
    };
    // Feet of 16, 15.5, 16 and 1. A tile comes first on a tie, and then sprites as they are given.
    const std::vector sprites{at(10), at(9.5), at(0, 16), at(20, 1), PlacedSprite{hero.view()}};
    EXPECT_EQ(order_of(renderer, sprites), "0,3 s3 1,0 s1 1,1 s0 s2 1,2 2,0 s4 ");
    renderer.set_layer_visible(renderer.scene().get_layer("trunks")->index, false);
    EXPECT_EQ(order_of(renderer, sprites), "0,3 s3 s1 s0 s2 2,0 s4 ");
}

TEST(Sprites, TheFirstSortOriginThatExistsMovesAFoot) {
    Map map = grove();
    const auto origin = [](Value value) { return Properties{{"y_sort_origin", std::move(value)}}; };
    map.tilesets[0].tiles = {{.id = 1, .properties = origin("8")}};
    Layer& crowns = map.layers[1].layers[1];
    crowns.properties = origin(3);
    crowns.offset = {0, 2};
    crowns.cells.set({0, 0}, Cell{});
    crowns.cells.set({1, 0}, Cell{0, 1});
    crowns.cells.set({2, 0}, Cell{0, 1, {}, origin(-1.5)});
    crowns.cells.set({3, 0}, Cell{0, 0, {}, origin("low")});
    Layer things{.kind = LayerKind::object, .name = "things", .y_sort_origin = 1};
    things.objects = {{.id = 1, .position = {0, 20.5}, .tile = Cell{}},
                      {.id = 2, .position = {0, 20}, .tile = Cell{0, 1}},
                      {.id = 3, .position = {0, 20}, .tile = Cell{0, 1}, .properties = origin(0)},
                      {.id = 4, .position = {0, 20}, .rotation = 90, .tile = Cell{}}};
    map.layers.push_back(things);
    TileLayerRenderer renderer(map);
    std::vector<double> feet;
    for (const DetailedItem& each : renderer.detailed_draw_list({40, 40}, {.camera = {-3, -3.5}})) {
        feet.push_back(each.foot);
    }
    EXPECT_EQ(feet, (std::vector<double>{13, 18, 8.5, 13, 21.5, 28, 20, 29}));
    EXPECT_EQ(codes(renderer.warnings()), std::vector<std::string>{"bad-value"});
}

TEST(Sprites, AGroupIsSortedTogetherAndOnlyWhenItReceivesThem) {
    Map map = grove();
    map.layers[1].layers[0].cells.set({1, 1}, Cell{});
    map.layers[1].layers[0].cells.set({1, 3}, Cell{});
    map.layers[1].layers[1].cells.set({1, 0}, Cell{0, 0, {}, {{"y_sort_origin", 8}}});
    TileLayerRenderer renderer(map);
    Image hero({4, 6});
    PlacedSprite sprite{hero.view(), {9, 12}, renderer.find_layer("trees")};
    EXPECT_EQ(order_of(renderer, {}), "1,1 1,3 1,0 ");
    EXPECT_EQ(order_of(renderer, {&sprite, 1}), "1,1 1,0 s0 1,3 ");
    const std::vector both{sprite, PlacedSprite{hero.view(), {}, renderer.find_layer("crowns")}};
    EXPECT_EQ(order_of(renderer, both), "s1 1,1 1,0 s0 1,3 ");
    sprite.position.x = -50;  // Nothing jumps as it leaves the view.
    EXPECT_EQ(order_of(renderer, {&sprite, 1}), "1,1 1,0 1,3 ");
    sprite = {hero.view(), {}, sprite.layers, std::numeric_limits<double>::infinity()};
    EXPECT_EQ(order_of(renderer, {&sprite, 1}), "1,1 1,3 1,0 s0 ");
    EXPECT_TRUE(
        renderer.detailed_draw_list({32, 32}, {.layers = {0, 1}, .sprites = {&sprite, 1}}).empty());
}

/// As a game would draw the list, one pixel at a time.
void draw_by_hand(Image& image, const TileLayerRenderer& renderer, const DetailedItem& each,
                  std::span<const PlacedSprite> sprites) {
    Image own;
    Point at{each.item.x, each.item.y};
    ImageView source;
    if (each.placed) {
        source = as_source(sprites[*each.placed].image);
    } else {
        own = renderer.sprite_image(each.item.sprite);
        source = own.view();
        at = at + corner(renderer.sprite(each.item.sprite).bounds);
    }
    for_each_point(intersect(rect_at(at, source.size), rect_at({}, image.size())), [&](Point to) {
        Color top = *pixel_at(source, to.x - at.x, to.y - at.y);
        top = is_blue_first(source.format) ? red_and_blue_swapped(top) : top;
        top.a = has_alpha(source.format) ? top.a : 255;
        image.row(to.y)[to.x] = blended(premultiplied(top), image.row(to.y)[to.x], true);
    });
}

TEST(Sprites, ThePictureIsTheDetailedListDrawnInOrderInEveryOrientation) {
    for_seeds(120, [](Random& random) {
        Map map = random.below(2) == 0 ? random_awkward_map(random) : random_tiled_map(random);
        for_each_layer(map.layers, [](Layer& layer) { layer.blend_mode = BlendMode::normal; });
        TileLayerRenderer renderer(map, {}, {.threads = 1 + static_cast<int>(random.below(2))});
        const RandomSprites sprites(random, renderer, random.below(30));
        const RenderOptions options{.time = random.below(900) * 1ms,
                                    .camera = to_vec(random.inside({-4, -4, 9, 9})),
                                    .background = random_color(random),
                                    .sprites = sprites.all};
        Image expected(renderer.size(), options.background.value_or(Color{}));
        for (const DetailedItem& each : renderer.detailed_draw_list(expected.size(), options)) {
            draw_by_hand(expected, renderer, each, sprites.all);
        }
        ASSERT_TRUE(picture(renderer, options) == expected);
    });
}

TEST(Sprites, AreSortedAndDrawnWholeAcrossALargeTarget) {
    Random random(5);
    Map map = grove();
    map.size = {70, 50};
    for_each_point(rect_at({}, map.size), [&](Point cell) {
        map.layers[0].cells.set(cell, Cell{0, random.below(4)});
        if (random.below(3) == 0) {
            map.layers[1].layers[0].cells.set(
                cell, Cell{0, random.below(16), {}, {{"y_sort_origin", random.below(30)}}});
        }
    });
    TileLayerRenderer renderer(map, {}, {.threads = 2});
    RandomSprites sprites(random, renderer, 300);
    Image banner({2100, 3}, {1, 2, 3, 200});  // Wider than what is prepared at a time.
    sprites.all.push_back({banner.view(), {-1700, 118}});
    for (PlacedSprite& sprite : sprites.all) {
        sprite.layers = LayerRange{0, 3};
    }
    const RenderOptions options{.camera = {0, 3}, .background = Color{}, .sprites = sprites.all};
    Image expected(renderer.size());
    const std::span items = renderer.detailed_draw_list(expected.size(), options);
    EXPECT_TRUE(std::is_sorted(items.begin(), items.end(), [](const auto& a, const auto& b) {
        return std::pair(a.foot, a.placed) < std::pair(b.foot, b.placed);
    }));
    for (const DetailedItem& each : items) {
        draw_by_hand(expected, renderer, each, sprites.all);
    }
    EXPECT_TRUE(picture(renderer, options) == expected);
}

TEST(Sprites, UpdateLeavesNoTrailAndSeesChangedPixels) {
    Random random(2);
    TileLayerRenderer renderer(random_plain_map(random));
    Image hero({2, 2}, {255, 0, 0, 255});
    const PlacedSprite sprite{hero.view()};
    Image kept(renderer.size());
    for (int step = 0; step < 6; ++step) {
        hero.row(0)[0].g = static_cast<std::uint8_t>(step);
        const RenderOptions options{.sprites = {&sprite, step % 3 == 0 ? 0U : 1U}};
        renderer.update(kept.view(), options);
        ASSERT_TRUE(kept == picture(renderer, options)) << step;
    }
}

TEST(Sprites, ASteadyZoomedFrameAllocatesNothing) {
    Random random(3);
    TileLayerRenderer renderer(random_tiled_map(random));
    const RandomSprites sprites(random, renderer, 50);
    Image target({90, 70});
    for (const double zoom : {1.0, 2.5, 0.6}) {
        const RenderOptions options{.background = Color{}, .sprites = sprites.all, .zoom = zoom};
        renderer.render(target.view(), options);
        const std::size_t before = allocation_count();
        renderer.render(target.view(), options);
        EXPECT_EQ(allocation_count(), before) << zoom;
    }
}

TEST(Sprites, WhatCannotBeDrawnIsRefused) {
    TileLayerRenderer renderer(grove());
    Image hero({2, 2});
    const double nan = std::nan("");
    for (const PlacedSprite& sprite :
         {PlacedSprite{hero.view(), {nan, 0}}, PlacedSprite{hero.view(), {}, {}, nan},
          PlacedSprite{{nullptr, {2, 2}, 8}}}) {
        EXPECT_THROW(picture(renderer, {.sprites = {&sprite, 1}}), std::invalid_argument);
    }
}

}  // namespace
}  // namespace tilereel::test
