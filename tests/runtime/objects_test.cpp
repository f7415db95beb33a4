#include "tilereel/objects.hpp"

#include <cmath>
#include <numbers>
#include <stdexcept>

#include "support/made_maps.hpp"

namespace tilereel::test {
namespace {

Shape box_shape(ShapeKind kind, double side) {
    return {kind, {{0, 0}, {side, 0}, {side, side}, {0, side}}};
}

TEST(Shapes, ToShareAnEdgeIsNotToTouch) {
    const Shape wall = box_shape(ShapeKind::rectangle, 10);
    for (const Bounds& beside : {Bounds{10, 0, 4, 4}, Bounds{-4, 3, 4, 4}, Bounds{2, 10, 4, 4},
                                 Bounds{2, -4, 4, 4}, Bounds{10, 10, 1, 1}, Bounds{3, 3, 0, 2}}) {
        EXPECT_FALSE(wall.touches(beside));
    }
    for (const Bounds& over : {Bounds{9.9, 0, 4, 4}, Bounds{3, 3, 1, 1}, Bounds{-5, -5, 30, 30},
                               Bounds{0, 0, 10, 10}, Bounds{-5, 4, 30, 1}}) {
        EXPECT_TRUE(wall.touches(over));
    }
    EXPECT_TRUE(wall.contains({0, 0}));
    EXPECT_FALSE(wall.contains({10, 5}) || wall.contains({5, 10}));
    EXPECT_FALSE(wall.touches({std::numeric_limits<double>::quiet_NaN(), 0, 4, 4}));
    EXPECT_FALSE(Shape{}.touches({-1, -1, 2, 2}));
}

TEST(Shapes, APolylineIsOpenAndAPointIsInOneCell) {
    const Shape fence = box_shape(ShapeKind::polyline, 10);
    EXPECT_TRUE(fence.touches({9, 4, 2, 2}));
    EXPECT_FALSE(fence.touches({-1, 4, 2, 2}) || fence.touches({4, 4, 2, 2}));
    EXPECT_FALSE(fence.contains({5, 5}));
    const Shape point{ShapeKind::point, {{8, 8}}};
    EXPECT_TRUE(point.touches({8, 8, 8, 8}));
    EXPECT_FALSE(point.touches({0, 0, 8, 8}) || point.contains({8, 8}));
}

TEST(Shapes, ASlopeAndAHollowAreNotTheirBounds) {
    const Shape slope{ShapeKind::polygon, {{0, 8}, {8, 0}, {8, 8}}};
    EXPECT_FALSE(slope.touches({0, 0, 4, 4}));
    EXPECT_TRUE(slope.touches({0.5, 0, 4, 4}));
    const Shape cup{ShapeKind::polygon,
                    {{0, 0}, {2, 0}, {2, 6}, {6, 6}, {6, 0}, {8, 0}, {8, 8}, {0, 8}}};
    EXPECT_FALSE(cup.touches({2, 0, 4, 6}) || cup.contains({4, 3}));
    const Shape upturned = cup.transformed({.origin = {1, 16}, .down = {0, -2}});
    EXPECT_EQ(upturned.bounds(), (Bounds{1, 0, 8, 16}));
    EXPECT_TRUE(upturned.contains({5, 3}));
}

Map object_map(MapObject object, Orientation orientation = Orientation::orthogonal) {
    return {.size = {4, 4},
            .tile_size = {16, 8},
            .layers = {{.kind = LayerKind::object, .objects = {std::move(object)}}},
            .orientation = orientation};
}

Shape only_shape(const Map& map) {
    const MapIndex index(map);
    return index.shape_of(*index.objects().at(0));
}

TEST(Shapes, CurvesStayNearTheTrueOnes) {
    for (const double radius : {0.5, 8.0, 300.0}) {
        const Shape circle = only_shape(object_map({.position = {-radius, -radius},
                                                    .size = {2 * radius, 2 * radius},
                                                    .shape = ShapeKind::ellipse}));
        EXPECT_EQ(circle.bounds(), (Bounds{-radius, -radius, 2 * radius, 2 * radius}));
        for (int degrees = 0; degrees < 360; ++degrees) {
            const double angle = degrees * std::numbers::pi / 180;
            const auto at = [&](double far) {
                return Vec2{far * std::cos(angle), far * std::sin(angle)};
            };
            EXPECT_TRUE(circle.contains(at(radius - 0.05)));
            EXPECT_FALSE(circle.contains(at(radius + 0.001)));
        }
    }
    const Shape capsule = only_shape(object_map({.size = {10, 40}, .shape = ShapeKind::capsule}));
    EXPECT_EQ(capsule.bounds(), (Bounds{0, 0, 10, 40}));
    EXPECT_TRUE(capsule.contains({0.1, 5}) && capsule.contains({9.9, 35}));
    EXPECT_FALSE(capsule.touches({0, 0, 1.4, 1.4}));
}

TEST(Objects, ShapesLeanWithAnObliqueGrid) {
    Map map = object_map({.position = {16, 8}, .size = {16, 8}}, Orientation::oblique);
    map.skew = {-4, 2};
    const Shape cell = only_shape(map);
    EXPECT_EQ(cell.outline, (std::vector<Vec2>{{28, 10}, {44, 12}, {40, 20}, {24, 18}}));
    const Rect drawn = TileLayerRenderer(map).cell_rect({1, 1});
    EXPECT_EQ(cell.outline[3], to_vec(Point{drawn.x, drawn.bottom()}));
}

/// One opaque object, which mostly lies inside the picture.
Map random_placed_object(Random& random) {
    const auto number = [&](Coord low, Coord high) {
        return static_cast<double>(low) + static_cast<double>(random.below(4 * (high - low))) / 4;
    };
    const auto flag = [&] { return random.below(2) == 0; };
    Tileset tileset = random_tileset(random, {3 + random.below(6), 3 + random.below(6)}, "a.png");
    MapObject object{.position = {number(12, 28), number(12, 28)},
                     .size = flag() ? Vec2{} : Vec2{number(3, 14), number(3, 14)},
                     .rotation = flag() ? 90 * std::floor(number(-4, 4)) : number(0, 360),
                     .tile = Cell{0, random.below(sheet_columns), {flag(), flag(), flag()}}};
    Map map{.size = {6, 6}, .tile_size = {8 + random.below(3), 7 + random.below(2)}};
    Layer objects{.kind = LayerKind::object, .offset = {number(-3, 3), number(-3, 3)}};
    if (random.below(5) == 0) {
        map.kind = MapKind::clip_map;
        map.render_scale = number(1, 3);
        object.size = to_vec(Size{1 + random.below(12), 1 + random.below(3)});
    } else {
        map.orientation = static_cast<Orientation>(random.below(5));
        map.stagger_x = flag();
        map.hex_side = random.below(4);
        map.skew =
            map.orientation == Orientation::oblique ? random.inside({-2, -2, 5, 5}) : Point{};
        tileset.tile_offset = random.inside({-2, -2, 5, 5});
        tileset.keep_aspect = flag();
        tileset.object_anchor =
            flag() ? std::nullopt : std::optional(Vec2{number(0, 1), number(0, 1)});
    }
    objects.objects = {object};
    map.tilesets = {tileset};
    map.layers = {{.kind = LayerKind::group,
                   .offset = {number(-9, 3), number(-9, 3)},
                   .layers = {{}, objects}}};
    return map;
}

TEST(Objects, AnOutlineAndAnImageAreWhatIsDrawn) {
    int seen = 0;
    for_all_seeds(300, [&](Random& random) {
        const Map map = random_placed_object(random);
        TileLayerRenderer renderer(map, ClipSet{}, {.object_layers = true});
        const Image drawn = picture(renderer);
        const MapIndex index(map);
        const Shape shape = index.shape_of(*index.objects()[0]);
        const auto [image, position] = index.image_of(*index.objects()[0]);
        int covered = 0;
        for_each_point(rect_at({}, drawn.size()), [&, &own = image, at = position](Point pixel) {
            const Color color = drawn.row(pixel.y)[pixel.x];
            const bool inside = rect_at(at, own.size()).contains(pixel);
            ASSERT_EQ(color, inside ? own.row(pixel.y - at.y)[pixel.x - at.x] : Color{});
            // A centre that lies on the outline may go either way.
            const Vec2 centre = to_vec(pixel) + Vec2{0.499, 0.499};
            const Shape edge{ShapeKind::polyline,
                             {shape.outline[0], shape.outline[1], shape.outline[2],
                              shape.outline[3], shape.outline[0]}};
            if (shape.contains(centre) != (color.a > 0)) {
                ASSERT_TRUE(edge.touches({centre.x - 0.001, centre.y - 0.001, 0.003, 0.003}));
            }
            covered += color.a > 0 ? 1 : 0;
        });
        seen += covered > 0 ? 1 : 0;
    });
    EXPECT_GT(seen, 270);
}

TEST(Objects, TheyAreFoundAndInheritFromTheirTiles) {
    Map map = flat_map();
    map.kind = MapKind::tiled;
    map.tilesets[0].tiles = {
        {.id = 1, .properties = {{"gold", 5}, {"locked", true}}, .class_name = "chest"}};
    const Layer things{
        .kind = LayerKind::object,
        .offset = {1, 2},
        .parallax = {0.5, 1},
        .objects = {{.id = 7, .name = "a", .tile = Cell{0, 1}, .properties = {{"gold", 9}}},
                    {.id = 8, .name = "a", .tile = Cell{0, 1}, .class_name = "mimic"}}};
    map.layers.push_back({.kind = LayerKind::group,
                          .visible = false,
                          .offset = {10, 20},
                          .parallax = {0.5, 2},
                          .layers = {things}});
    const MapIndex index(map);
    const MapObject* chest = index.object_with_id(7);
    ASSERT_NE(chest, nullptr);
    EXPECT_EQ(index.objects_of_class("chest"), std::vector{chest});
    EXPECT_EQ(index.objects_named("a"), index.objects());
    EXPECT_EQ(index.class_of(*index.objects()[1]), "mimic");
    EXPECT_EQ(index.properties_of(*chest), (Properties{{"gold", 9}, {"locked", true}}));
    EXPECT_EQ(index.object_with_id(9), nullptr);
    const LayerPlacement& placement = index.placement_of(index.layer_of(*chest));
    EXPECT_EQ(placement.offset, (Vec2{11, 22}));
    EXPECT_EQ(placement.parallax, (Vec2{0.25, 2}));
    EXPECT_EQ(placement.group, &map.layers[1]);
    EXPECT_FALSE(placement.visible);
    EXPECT_THROW((void)index.shape_of(things.objects[0]), std::invalid_argument);
}

}  // namespace
}  // namespace tilereel::test
