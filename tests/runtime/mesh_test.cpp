#include "tilereel/mesh.hpp"

#include "support/allocations.hpp"
#include "support/made_gpu.hpp"
#include "support/simd_targets.hpp"

namespace tilereel::test {
namespace {

void draw_mesh(Image& screen, const Mesh& mesh, std::span<const Image> pages,
               const RenderOptions& options) {
    for (const MeshBatch& batch : mesh.batches) {
        if (batch.sprite) {
            draw_sprite(screen, options, *batch.sprite);
        }
        for (std::size_t at = batch.first_index; at < batch.first_index + batch.index_count;
             at += 6) {
            const Image& page = pages[batch.page];
            const MeshVertex from = mesh.vertices[mesh.indices[at]];
            const MeshVertex to = mesh.vertices[mesh.indices[at + 2]];
            const double side = to_vec(page.size()).x;
            draw_quad(screen, {Vec2{from.x, from.y}, {to.x, to.y}}, page,
                      {Vec2{from.u * side, from.v * side}, {to.u * side, to.v * side}}, batch.tint,
                      batch.blend_mode);
        }
    }
}

/// Holds only what an atlas has reported.
struct UploadedPages {
    void follow(TileAtlas& atlas) {
        for (const AtlasChange& change : atlas.take_changes()) {
            const Image& page = atlas.pages()[change.page];
            images.resize(std::max(images.size(), change.page + 1), Image(page.size()));
            for_each_point(change.area, [&](Point at) {
                images[change.page].row(at.y)[at.x] = page.row(at.y)[at.x];
            });
        }
    }
    std::vector<Image> images;
};

TEST(Mesh, DrawsWhatRenderDoesAtAnyZoomOnPagesOfAnySize) {
    for_simd_targets([] {
        for_seeds(24, [](Random& random) {
            TileAtlas atlas(Coord{16} << random.below(4));
            UploadedPages pages;
            for (int map = 0; map < 2; ++map) {
                TileLayerRenderer renderer = renderer_that_a_gpu_can_equal(random);
                for (const double zoom : {1.0, 2.5, 0.5, 3.0}) {
                    const RandomSprites sprites(random, renderer, random.below(2) * 6);
                    const RenderOptions options{
                        .time = random.below(900) * 1ms,
                        .camera = to_vec(random.inside({-5, -5, 20, 20})) + Vec2{0.3, 0},
                        .layers = {static_cast<std::size_t>(random.below(2))},
                        .sprites = sprites.all,
                        .zoom = zoom};
                    Image expected({50, 40}, {20, 130, 240, 255});
                    Image actual = expected;
                    renderer.render(expected.view(), options);
                    const Mesh mesh = atlas.mesh(renderer, actual.size(), options);
                    pages.follow(atlas);
                    draw_mesh(actual, mesh, pages.images, options);
                    ASSERT_TRUE(actual == expected) << "zoom " << zoom;
                }
            }
        });
    });
}

Map layered_map(const std::vector<BlendMode>& modes) {
    Random random(1);
    Map map{.kind = MapKind::tiled};
    map.size = {70, 6};
    map.tile_size = {8, 8};
    map.tilesets.push_back(random_tileset(random, map.tile_size, "a.png"));
    for (const BlendMode mode : modes) {
        Layer& layer = map.layers.emplace_back();
        layer.blend_mode = mode;
        for_each_point(rect_at({}, map.size),
                       [&](Point at) { layer.cells.set(at, Cell{0, 4 + random.below(8)}); });
    }
    return map;
}

TEST(Mesh, TakesOneBatchForEachRunOfLayersInOneMode) {
    using enum BlendMode;
    TileLayerRenderer renderer(layered_map({normal, normal, add, normal, multiply}));
    TileAtlas atlas(64);
    std::vector<BlendMode> modes;
    for (const MeshBatch& batch : atlas.mesh(renderer, {550, 40}, {.camera = {3, 5}}).batches) {
        modes.push_back(batch.blend_mode);
    }
    EXPECT_EQ(modes, (std::vector{normal, add, normal, multiply}));
    EXPECT_EQ(atlas.pages().size(), 1U) << "24 tiles of 10 x 10 fit in 64 x 64";
}

TEST(Mesh, AnEditReportsOnlyItsNewTileAndASteadyFrameAllocatesNothing) {
    TileLayerRenderer renderer(layered_map({BlendMode::normal, BlendMode::add}));
    TileAtlas atlas(128);
    EXPECT_FALSE(atlas.mesh(renderer, {100, 30}).vertices.empty());
    EXPECT_EQ(atlas.take_changes().size(), 1U);
    const std::size_t before = allocation_count();
    for (int frame = 0; frame < 20; ++frame) {
        ASSERT_EQ(atlas.mesh(renderer, {100, 30}, {.camera = {frame * 7.0, 3}}).batches.size(), 2U);
        ASSERT_TRUE(atlas.take_changes().empty());
    }
    EXPECT_EQ(allocation_count(), before);

    renderer.set_cell(0, {60, 0}, Cell{0, 1});
    EXPECT_FALSE(atlas.mesh(renderer, {100, 30}).vertices.empty());
    const std::vector<AtlasChange> changes = atlas.take_changes();
    ASSERT_EQ(changes.size(), 1U);
    const Rect area = changes[0].area;
    EXPECT_EQ(area.size(), (Size{10, 10}));
    const Image& page = atlas.pages()[0];
    EXPECT_EQ(page.row(area.y)[area.x], page.row(area.y + 1)[area.x + 1]) << "it is extruded";
    EXPECT_EQ(page.row(area.y)[area.x].a, 255);
}

TEST(Mesh, WhatCannotBeMadeIsRefused) {
    EXPECT_THROW(TileAtlas{15}, std::invalid_argument);
    TileLayerRenderer renderer(flat_map());
    EXPECT_TRUE(TileAtlas().mesh(renderer, {4, 4}).batches.empty());
}

}  // namespace
}  // namespace tilereel::test
