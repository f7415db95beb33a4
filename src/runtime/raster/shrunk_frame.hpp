#pragma once

#include <optional>
#include <vector>

#include "runtime/drawlist/list_builder.hpp"
#include "runtime/raster/grid_painter.hpp"
#include "runtime/raster/shrunk_sprites.hpp"

namespace tilereel {

/// Draws a frame whose zoom is below 1, at a cost that follows the screen and not the view.
class ShrunkFrame {
public:
    /// `frame` is the last that `lists` has built. Both must last until it has been drawn.
    void prepare(const Frame& frame, ListBuilder& lists, PixelFormat format,
                 const std::optional<Color>& background);
    /// Draws a band of the screen. Several threads may draw separate ones.
    void draw(const Rect& band, const Painter& painter) const;

private:
    GridPainter painter_;
    ShrunkSprites sprites_;

    const ZoomedView* zoomed_ = nullptr;
    std::span<const SampledGrid> grids_;
    std::size_t item_count_ = 0;
    std::optional<Color> fill_;
};

}  // namespace tilereel
