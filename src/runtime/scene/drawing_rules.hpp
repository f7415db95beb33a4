#pragma once

#include "tilereel/renderer.hpp"

namespace tilereel {

/// What a map's format decides about its picture. The defaults are Tiled's.
struct DrawingRules {
    Orientation orientation = Orientation::orthogonal;
    double scale = 1;
    bool tiles_fill_cells = false;  ///< Otherwise each keeps its size, and stands on its cell.
    bool sorts_by_z_index = false;
    /// An object is a rectangle cut from its sheet, and an image lies in rectangles of its layer.
    bool places_by_rectangle = false;
    bool blend_modes = true;
    bool layer_opacity = true;
    bool object_layers = true;
    bool image_layers = true;
};

/// The one place where the runtime asks what kind of map it has.
[[nodiscard]] inline DrawingRules drawing_rules(const Map& map,
                                                const RendererOptions& options = {}) {
    if (map.kind == MapKind::tiled) {
        return {.orientation = map.orientation};
    }
    return {.scale = map.render_scale,
            .tiles_fill_cells = true,
            .sorts_by_z_index = true,
            .places_by_rectangle = true,
            .blend_modes = false,
            .layer_opacity = options.layer_opacity,
            .object_layers = options.object_layers,
            .image_layers = options.image_layers};
}

}  // namespace tilereel
