#pragma once

#include <map>

#include "mapgen/generate/item.hpp"

namespace tilereel::generator {

/// What occupies a cell while items are being placed.
enum class Use : std::uint8_t {
    open,
    lane,      ///< Free space, or a path: paths may pass, but nothing may stand here.
    clearing,  ///< Free space that paths keep out of.
    box,       ///< Part of an item, with no wall on it.
    gap,       ///< An empty cell of an item that paths may use.
    wall,
};

/// Tracks which cells are taken while items are placed on the map.
class Site {
public:
    Site(Size size, const Settings& settings);

    [[nodiscard]] const Grid<Use>& use() const noexcept { return use_; }
    /// Keeps open cells free for a path.
    void reserve(const Rect& cells);
    /// Keeps free the shortest way, if there is one, from the first of `stops` to each of the
    /// others.
    void reserve_ways(const std::vector<Point>& stops);
    /// Finds room for the item, sets `item.at` and marks the cells as taken. Returns false if there
    /// is no room.
    [[nodiscard]] bool place(Item& item, Random& random);

private:
    /// The positions that keep the item and its free space inside the edge gap.
    [[nodiscard]] Rect positions_for(const Item& item) const noexcept;
    /// A cell that keeps the item from standing at `at`. Unset if the item fits there.
    [[nodiscard]] std::optional<Point> obstacle(const Item& item, Point at) const noexcept;
    [[nodiscard]] std::optional<Point> near_centre(const Item& item, const Rect& range) const;
    [[nodiscard]] std::optional<Point> near_borders(const Item& item, const Rect& range,
                                                    Random& random);
    [[nodiscard]] std::optional<Point> anywhere(const Item& item, const Rect& range,
                                                Random& random);
    /// Searches for room row by row from `first_row`, which is counted from the top of `range`, and
    /// wraps round at the bottom.
    [[nodiscard]] std::optional<Point> scan(const Item& item, const Rect& range,
                                            Coord first_row) const;
    void take(const Item& item);

    const Settings* settings_;
    Grid<Use> use_;
    /// For each element or spot, the rows or rings in which it has found no more room.
    std::map<std::pair<const Element*, const SpotSettings*>, Coord> exhausted_;
};

}  // namespace tilereel::generator
