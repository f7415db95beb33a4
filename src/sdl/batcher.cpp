#include "batcher.hpp"

#include <cmath>
#include <utility>

namespace tilereel {

std::size_t Batcher::first_overlapping(std::size_t first, std::size_t last) const {
    Rect last_row;
    Rect rows_above;
    for (std::size_t quad = first; quad < last; ++quad) {
        const SDL_FPoint from = vertices_[4 * quad].position;
        const SDL_FPoint to = vertices_[4 * quad + 2].position;
        const Rect area{static_cast<Coord>(from.x), static_cast<Coord>(from.y),
                        static_cast<Coord>(to.x - from.x), static_cast<Coord>(to.y - from.y)};
        if (!intersect(area, last_row).empty() || !intersect(area, rows_above).empty()) {
            return quad;
        }
        if (area.y != last_row.y) {
            rows_above = unite(rows_above, std::exchange(last_row, {}));
        }
        last_row = unite(last_row, area);
    }
    return last;
}

int Batcher::draw(const Mesh& mesh, Textures& textures,
                  const std::function<void(std::size_t)>& draw_sprite) {
    // SDL's software renderer leaves seams unless the corners lie on whole pixels.
    vertices_.clear();
    for (const MeshVertex& vertex : mesh.vertices) {
        vertices_.push_back({{std::ceil(vertex.x - 0.5F), std::ceil(vertex.y - 0.5F)},
                             {255, 255, 255, 255},
                             {vertex.u, vertex.v}});
    }
    int calls = 0;
    for (const MeshBatch& batch : mesh.batches) {
        if (batch.sprite) {
            draw_sprite(*batch.sprite);
            continue;
        }
        const BlendMode mode = batch.blend_mode;
        const std::size_t end = (batch.first_index + batch.index_count) / 6;
        if (batch.layer && batch.tint.a == 0) {
            continue;
        }
        const Color tint = batch.tint;
        for (std::size_t first = batch.first_index / 6, last = 0; first < end; first = last) {
            // Screen is bottom * (1 - top) + top: two passes, over quads that lie apart.
            last = mode == BlendMode::screen ? first_overlapping(first, end) : end;
            const auto pass = [&](SDL_Texture* texture, SDL_BlendMode blending, SDL_Color color) {
                for (std::size_t corner = 4 * first; batch.layer && corner < 4 * last; ++corner) {
                    vertices_[corner].color = color;
                }
                const auto quads = static_cast<int>(last - first);
                check_sdl(SDL_SetTextureBlendMode(texture, blending) == 0 &&
                          SDL_RenderGeometry(sdl_, texture, &vertices_[4 * first], 4 * quads,
                                             reinterpret_cast<const int*>(mesh.indices.data()),
                                             6 * quads) == 0);
                ++calls;
            };
            if (mode == BlendMode::multiply || mode == BlendMode::screen) {
                pass(textures.of(batch.page, mode, tint), SDL_BLENDMODE_MOD, {255, 255, 255, 255});
            }
            if (mode != BlendMode::multiply) {
                pass(textures.of(batch.page, BlendMode::normal),
                     mode == BlendMode::normal ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_ADD,
                     {tint.r, tint.g, tint.b, tint.a});
            }
        }
    }
    return calls;
}

}  // namespace tilereel
