#pragma once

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

}  // namespace tilereel
