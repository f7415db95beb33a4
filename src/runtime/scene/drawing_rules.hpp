#pragma once

#include "runtime/model/arithmetic.hpp"
#include "tilereel/scene.hpp"

namespace tilereel {

/// What a map's format decides about its picture. The defaults are Tiled's.
struct DrawingRules {
    Orientation orientation = Orientation::orthogonal;
    double scale = 1;
    bool tiles_fill_cells = false;  ///< Otherwise each keeps its size, and stands on its cell.
    /// An object is a rectangle cut from its sheet, and an image lies in rectangles of its layer.
    bool places_by_rectangle = false;
    bool blend_modes = true;
    ClipMapParts parts{};

    [[nodiscard]] bool draws(LayerKind kind) const noexcept {
        return kind == LayerKind::tile || (kind == LayerKind::object && parts.object_layers) ||
               (kind == LayerKind::image && parts.image_layers);
    }
};

[[nodiscard]] inline DrawingRules drawing_rules(const Map& map, const ClipMapParts& parts = {}) {
    if (map.kind == MapKind::tiled) {
        return {.orientation = map.orientation};
    }
    return {.scale = map.render_scale,
            .tiles_fill_cells = true,
            .places_by_rectangle = true,
            .blend_modes = false,
            .parts = parts};
}

/// Calls visit(first, count) for the four kinds of copy with which a clip map repeats an image of
/// `size` over `area`: whole ones, and those that the right edge, the bottom edge or both cut off.
/// `first` is the rectangle of the top left one, and may be empty.
template <typename Visit>
void for_each_kind_of_copy(const Rect& area, Size size, const Visit& visit) {
    const Size whole{area.width / size.width, area.height / size.height};
    for_each_point({0, 0, 2, 2}, [&](Point edge) {
        visit(Rect{area.x + edge.x * whole.width * size.width,
                   area.y + edge.y * whole.height * size.height,
                   edge.x == 0 ? size.width : area.width % size.width,
                   edge.y == 0 ? size.height : area.height % size.height},
              Size{edge.x == 0 ? whole.width : 1, edge.y == 0 ? whole.height : 1});
    });
}

}  // namespace tilereel
