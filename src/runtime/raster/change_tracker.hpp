#pragma once

#include <optional>
#include <vector>

#include "runtime/drawlist/list_builder.hpp"
#include "runtime/raster/painter.hpp"

namespace tilereel {

/// Redraws only the blocks of a target whose items differ from those of the frame before.
class ChangeTracker {
public:
    /// Blocks are cells, or as many cells as make at least 8 pixels a side.
    explicit ChangeTracker(Size cell);

    /// Draws the dirty rectangles and returns them. If drawing the whole frame would be about as
    /// quick, it draws and returns nothing.
    std::optional<std::span<const Rect>> update(const Frame& frame, const SpriteBank& bank,
                                                const Painter& painter, Color background);
    /// Notes that the target now shows this frame.
    void remember(const Frame& frame);

private:
    /// How many blocks can be drawn one by one in less time than the whole frame.
    [[nodiscard]] std::size_t most_changes() const noexcept;
    // These two give up, and return false, as soon as too much has changed.
    bool find_differing(std::span<const DrawItem> now);
    bool mark_blocks(const SpriteBank& bank);
    /// Calls visit(index, block) for each block that an item touches.
    template <typename Visit>
    void for_each_block(const DrawItem& item, const SpriteBank& bank, const Visit& visit) const;
    [[nodiscard]] Rect pixels_of(const Rect& blocks) const noexcept;
    void collect_changes();
    void redraw(const Frame& frame, const SpriteBank& bank, const Painter& painter);

    Size cell_;
    Size block_;
    Rect area_;
    Point grid_origin_;
    Point origin_;  // The corner of block (0, 0), at or before that of the area.
    Size count_;
    std::vector<DrawItem> before_;
    std::vector<DrawItem> differing_;       // The items that only one of the two frames has.
    std::vector<std::uint8_t> is_changed_;  // By block.
    std::vector<std::uint32_t> column_of_x_;
    std::vector<Rect> changed_;
    std::vector<DrawItem> batch_;
};

}  // namespace tilereel
