#include "support/made_maps.hpp"

namespace tilereel::test {
namespace {

constexpr Color red{255, 0, 0, 255};

/// 3 x 2 cells of 16 x 8 pixels, with one red tile of that size, and an empty layer.
Map grid_map(Orientation orientation = Orientation::orthogonal) {
    return {.size = {3, 2},
            .tile_size = {16, 8},
            .tilesets = {{.sheet = new_sheet(Image({16, 8}, red)), .tile_size = {16, 8}}},
            .layers = {{.name = "ground"}},
            .orientation = orientation};
}

/// The box around all that is drawn.
Rect drawn_part(const Map& map, Milliseconds time = {}) {
    TileLayerRenderer renderer(map);
    const Image image = picture(renderer, {time});
    Rect box;
    for_each_point(rect_at({}, image.size()), [&](Point at) {
        box = unite(box, image.row(at.y)[at.x].a > 0 ? rect_at(at, {1, 1}) : Rect{});
    });
    return box;
}

/// The whole picture, in the map's own pixels.
Rect picture_box(const Map& map) {
    const TileLayerRenderer renderer(map);
    return rect_at(Point{} - corner(renderer.cell_rect({})), renderer.size());
}

TEST(Oblique, ATileAndAnObjectStandOnTheBottomLeftCornerOfTheirCell) {
    struct Case {
        Point skew;
        Size size;
        Point corner;
    };
    for (const Case& each : {Case{{4, 0}, {56, 16}, {20, 0}}, Case{{-4, 0}, {56, 16}, {20, 0}},
                             Case{{0, 3}, {48, 25}, {16, 3}}, Case{{5, -3}, {58, 25}, {21, 6}}}) {
        Map map = grid_map(Orientation::oblique);
        map.skew = each.skew;
        Map with_object = map;
        map.layers[0].cells.set({1, 0}, Cell{});
        with_object.layers[0].kind = LayerKind::object;
        with_object.layers[0].objects.push_back({.position = {16, 8}, .tile = Cell{}});
        EXPECT_EQ(TileLayerRenderer(map).size(), each.size);
        EXPECT_EQ(drawn_part(map), rect_at(each.corner, {16, 8}));
        EXPECT_EQ(drawn_part(with_object), drawn_part(map));
    }
}

TEST(Oblique, CellsAreDrawnInTheRenderOrder) {
    Map map = grid_map(Orientation::oblique);
    map.skew = {0, -3};
    map.layers[0].cells.set({0, 0}, Cell{});
    map.layers[0].cells.set({1, 0}, Cell{});
    EXPECT_EQ(TileLayerRenderer(map).draw_list({99, 99})[0].x, 0);
    map.render_order = RenderOrder::left_down;
    EXPECT_EQ(TileLayerRenderer(map).draw_list({99, 99})[0].x, 16);
}

TEST(Layout, AnyViewFindsEveryCellThatTouchesIt) {
    for_seeds(150, [](Random& random) {
        Map map = grid_map(static_cast<Orientation>(std::min<Coord>(4, 1 + random.below(6))));
        map.size = {9, 9};
        map.tile_size = {2 + random.below(9), 2 + random.below(9)};
        map.tilesets[0].fit_to_grid = true;
        map.stagger_x = random.below(2) == 0;
        map.hex_side = random.below(4);
        // Also the skew that puts all cells on one line.
        map.skew = random.below(8) == 0 ? Point{map.tile_size.width, map.tile_size.height}
                                        : random.inside({-14, -14, 29, 29});
        const Rect cells = rect_at({}, map.size);
        for_each_point(cells, [&](Point at) { map.layers[0].cells.set(at, Cell{}); });
        TileLayerRenderer renderer(map);
        for (int count = 0; count < 10; ++count) {
            const Rect view = moved({-2, -2, 1 + random.below(9), 1 + random.below(9)},
                                    corner(renderer.cell_rect(random.inside(cells))));
            std::size_t touching = 0;
            for_each_point(cells, [&](Point at) {
                touching += intersect(renderer.cell_rect(at), view).empty() ? 0 : 1;
            });
            ASSERT_EQ(renderer.draw_list(view.size(), {.camera = to_vec(corner(view))}).size(),
                      touching);
        }
    });
}

TEST(Layout, OddHexagonsKeepTheirSideOnEitherAxis) {
    Map map = grid_map(Orientation::hexagonal);
    map.tile_size = {15, 15};
    for (const auto& [side, pitch, length] :
         {std::array<Coord, 3>{7, 11, 15}, {6, 10, 14}, {0, 7, 14}}) {
        map.hex_side = side;
        map.stagger_x = false;
        EXPECT_EQ(TileLayerRenderer(map).size(), (Size{3 * 14 + 7, pitch + length}));
        EXPECT_EQ(TileLayerRenderer(map).cell_rect({1, 1}),
                  (Rect{21, pitch + length - 15, 15, 15}));
        map.stagger_x = true;
        EXPECT_EQ(TileLayerRenderer(map).size(), (Size{2 * pitch + length, 2 * 14 + 7}));
        EXPECT_EQ(TileLayerRenderer(map).cell_rect({1, 1}), (Rect{pitch, 20, 15, 15}));
    }
}

TEST(Layout, ThePictureTakesInTileOffsetsAndImagesThatDoNotRepeat) {
    Map map = grid_map();
    map.layers.push_back({.kind = LayerKind::object, .offset = {-50, 50}});
    EXPECT_EQ(picture_box(map), (Rect{0, 0, 48, 16}));
    map.layers[0].offset = {1.5, -0.5};
    EXPECT_EQ(picture_box(map), (Rect{0, -1, 50, 17}));
    const Layer image{.kind = LayerKind::image,
                      .visible = false,
                      .offset = {-3.5, 10},
                      .image = map.tilesets[0].sheet};
    map.layers.push_back({.kind = LayerKind::group, .offset = {-1, 2}, .layers = {image}});
    EXPECT_EQ(picture_box(map), (Rect{-5, -1, 55, 21}));
    map.layers.back().layers[0].repeat_x = true;
    EXPECT_EQ(picture_box(map), (Rect{0, -1, 50, 17}));
}

TEST(KeepAspect, EachFrameIsFittedIntoTheMiddleOfTheBox) {
    Map map = grid_map();
    map.tile_size = {16, 16};
    map.tilesets[0] = {.tiles = {{.id = 0, .sheet = new_sheet(Image({8, 4}, red))},
                                 {.id = 1, .sheet = new_sheet(Image({2, 8}, red))}}};
    map.tilesets[0].tiles[0].animation = {{0, 100}, {1, 100}};
    map.tilesets[0].fit_to_grid = map.tilesets[0].keep_aspect = true;
    map.layers[0].cells.set({}, Cell{});
    EXPECT_EQ(drawn_part(map, 0ms), (Rect{0, 4, 16, 8}));
    EXPECT_EQ(drawn_part(map, 100ms), (Rect{6, 0, 4, 16}));
    TileLayerRenderer renderer(map);
    const Sprite sprite = renderer.sprite(renderer.draw_list({9, 9}, {100ms})[0].sprite);
    EXPECT_EQ(sprite.corners, (std::array<Vec2, 4>{{{6, 0}, {10, 0}, {10, 16}, {6, 16}}}));

    map.layers[0].cells.set({}, Cell{0, 0, {.diagonal = true}});
    EXPECT_EQ(drawn_part(map, 0ms), (Rect{4, 0, 8, 16}));
    map.layers[0] = {.kind = LayerKind::object};
    map.layers[0].objects.push_back({.size = {16, 24}, .rotation = 90, .tile = Cell{}});
    EXPECT_EQ(drawn_part(map, 0ms), (Rect{8, 0, 8, 16}));
}

}  // namespace
}  // namespace tilereel::test
