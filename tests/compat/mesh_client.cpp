// A program written against the atlas and the mesh. It must keep compiling and passing, unedited.
//
// usage: compat-mesh-client MAP

#include <cstdio>
#include <stdexcept>
#include <tilereel/mesh.hpp>

int main(int count, char** words) try {
    using namespace tilereel;
    const auto need = [](bool holds, const char* what) {
        if (!holds) {
            throw std::runtime_error(what);
        }
    };
    need(count == 2, "usage: compat-mesh-client MAP");
    TileLayerRenderer renderer(load_map(words[1]));
    TileAtlas atlas(64);
    const Mesh mesh = atlas.mesh(renderer, {32, 32}, {.zoom = 2});
    need(mesh.vertices.size() == 4 && mesh.indices.size() == 6 && mesh.batches.size() == 1,
         "sizes");
    const MeshVertex first = mesh.vertices[0];
    need(first.x == 12 && first.y == 10 && (mesh.vertices[2].u - first.u) * 64 == 4, "vertices");
    need(mesh.vertices[2].y == 18 && (mesh.vertices[2].v - first.v) * 64 == 4, "far corner");
    const MeshBatch batch = mesh.batches[0];
    need(batch.page == 0 && batch.blend_mode == BlendMode::normal, "material");
    need(batch.first_index == 0 && batch.index_count == 6, "indices");
    const std::vector<AtlasChange> changes = atlas.take_changes();
    need(changes.size() == 1 && changes[0].page == 0 && !changes[0].area.empty(), "changes");
    need(atlas.pages()[0].size() == Size{64, 64} && atlas.take_changes().empty(), "pages");
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
