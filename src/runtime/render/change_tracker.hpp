#pragma once

#include <vector>

#include "runtime/render/list_builder.hpp"
#include "runtime/render/painter.hpp"

namespace tilereel {

/// Redraws only the blocks of a target whose items differ from those of the frame before.
class ChangeTracker {
public:
    /// Blocks are cells, or as many cells as make at least 8 pixels a side.
    explicit ChangeTracker(Size cell);

    /// With `afresh`, the target holds nothing of use. Returns what was drawn.
    std::span<const Rect> update(const Frame& frame, const SpriteBank& bank, const Painter& painter,
                                 Color background, bool afresh);

private:
    /// Calls visit(index, block) for each block that an item touches.
    template <typename Visit>
    void for_each_block(const DrawItem& item, const SpriteBank& bank, const Visit& visit) const;
    [[nodiscard]] Rect pixels_of(const Rect& blocks) const noexcept;
    void collect_changes();
    void redraw(const Frame& frame, const SpriteBank& bank, const Painter& painter);

    Size block_;
    Rect area_;
    Point origin_;  // Of block (0, 0); at or above and left of the area.
    Size count_;
    std::vector<std::uint64_t> now_;  // For each block, a hash of its items in order.
    std::vector<std::uint64_t> before_;
    std::vector<Rect> changed_;
    std::vector<DrawItem> batch_;
};

}  // namespace tilereel
