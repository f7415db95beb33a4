#include <array>
#include <optional>
#include <vector>

#include "support/made_maps.hpp"
#include "tilereel/mesh.hpp"
#include "tilereel/objects.hpp"

namespace tilereel::test {
namespace {

/// A fence, a chest and a hidden sign on the layer "things", in a group that is moved by (2, 1).
/// The chest is object 2: a flipped 4 x 4 tile whose lower half is a collider.
Map map_with_chest() { return load_map(source_folder() / "tests/compat/saved-objects/map.tmx"); }

TEST(GroupedObjects, AnIndexPlacesThemAndFindsTheirPictures) {
    const Map map = map_with_chest();
    const MapIndex index(map);
    EXPECT_EQ(index.origin(), Point{});
    EXPECT_EQ(index.position_of(*index.objects_named("fence").at(0)), (Vec2{3, 3}));
    const MapObject& chest = *index.objects_of_class("chest").at(0);
    EXPECT_EQ(index.shape_of(chest).bounds(), (Bounds{6, 5, 4, 4}));
    EXPECT_EQ(index.image_of(chest).position, (Point{6, 5}));
    EXPECT_EQ(index.picture_of(chest).source, (Rect{0, 0, 4, 4}));
    EXPECT_TRUE(index.frames_of(chest).empty()) << "the animation is its tile's, not its own";
}

TEST(GroupedObjects, DrawItemsAndPicksNameTheirObjectsAndSprites) {
    TileLayerRenderer renderer(map_with_chest());
    Image hero({2, 2}, {255, 0, 0, 255});
    const std::array sprites{PlacedSprite{.image = hero.view(),
                                          .position = {5, 4},
                                          .layers = renderer.find_layer("things"),
                                          .foot = 20}};
    const auto items = renderer.detailed_draw_list({16, 16}, {.sprites = sprites});
    ASSERT_EQ(items.size(), 2U);
    EXPECT_EQ(items[0].object, 2);
    EXPECT_EQ(items[0].foot, 9);
    EXPECT_FALSE(items[0].cell);
    EXPECT_EQ(renderer.sprite(items[0].item.sprite).bounds.size(), (Size{4, 4}));
    EXPECT_EQ(items[1].placed, 0U);
    EXPECT_EQ(items[1].item.x, 5);
    EXPECT_EQ(renderer.layers().at(items[1].layer).name, "things");

    const auto picked = renderer.pick({13, 11}, {.sprites = sprites, .zoom = 2}, Size{32, 32});
    EXPECT_EQ(picked.value_or(DetailedItem{}).placed, 0U);
}

TEST(GroupedObjects, CellsAndCollidersFollowTheGroupsOffset) {
    TileLayerRenderer renderer(map_with_chest());
    const std::vector<PlacedCollider> found = renderer.colliders({7, 7, 1, 1});
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].collider.shape.bounds(), (Bounds{6, 7, 4, 2}));
    EXPECT_EQ(found[0].object, 2);
    EXPECT_EQ(found[0].tileset, 0);
    EXPECT_EQ(found[0].tile, 0);
    EXPECT_EQ(renderer.cell_at({5, 4}), (Point{1, 1}));
    EXPECT_EQ(renderer.cell_at({5, 4}, found[0].layer), Point{});
}

TEST(GroupedObjects, AMeshHasOneQuadForATileObject) {
    TileLayerRenderer renderer(map_with_chest());
    TileAtlas atlas(64);
    const Mesh mesh = atlas.mesh(renderer, {32, 32}, {.zoom = 2});
    ASSERT_EQ(mesh.vertices.size(), 4U);
    ASSERT_EQ(mesh.batches.size(), 1U);
    const MeshVertex from = mesh.vertices[0];
    const MeshVertex to = mesh.vertices[2];
    EXPECT_EQ((std::array{from.x, from.y, to.x, to.y}), (std::array<float, 4>{12, 10, 20, 18}));
    EXPECT_EQ((to.u - from.u) * 64, 4);
    EXPECT_EQ((to.v - from.v) * 64, 4);
    EXPECT_EQ(mesh.indices.size(), 6U);
    EXPECT_EQ(mesh.batches[0].index_count, 6U);
    EXPECT_EQ(atlas.pages()[0].size(), (Size{64, 64}));
}

TEST(Shapes, AQuarterTurnSwapsTheirSides) {
    const Shape box{ShapeKind::rectangle, {{0, 0}, {4, 0}, {4, 2}, {0, 2}}};
    const Affine turn{{10, 0}, {0, 1}, {-1, 0}};
    EXPECT_EQ(turn.apply({1, 0}), (Vec2{10, 1}));
    EXPECT_EQ(box.transformed(turn).bounds(), (Bounds{8, 0, 2, 4}));
    EXPECT_EQ(box.transformed({}), box);
    EXPECT_EQ(word_for(box.kind), "rectangle");
}

}  // namespace
}  // namespace tilereel::test
