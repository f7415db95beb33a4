#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tilereel/geometry.hpp"

namespace tilereel {

/// Finds which of many rectangles touch a view, at a cost that follows what lies near that view.
class AreaIndex {
public:
    AreaIndex() = default;
    explicit AreaIndex(std::span<const Rect> areas);

    /// Replaces `found` with the indexes of the rectangles that touch `view`, in rising order.
    void find(const Rect& view, std::vector<std::uint32_t>& found) const;

private:
    struct Entry {
        Coord row;
        Rect area;
        std::uint32_t index;
    };
    /// Areas of about one size, by the row of their top and then by their left edge.
    struct Shelf {
        Coord side;  ///< The height of a row. No area here is wider or higher.
        std::vector<Entry> entries{};
    };

    std::vector<Shelf> shelves_;
};

}  // namespace tilereel
