#pragma once

#include <span>

#include "mapgen/generate/site.hpp"

namespace tilereel::generator {

/// Where the map is entered.
struct Entrance {
    Rect cells{};  ///< The cells from the map's edge to the paths' area. Empty without an entrance.
    Rect on_edge{};   ///< The part of `cells` in the outermost row or column.
    Point arrival{};  ///< Where a player appears.
    Point inside{};   ///< One step in from the first cell on the edge.
    bool at_bottom = false;
};

/// The width of the entrance in cells; 0 if the map has none.
[[nodiscard]] Coord entrance_width(const Settings& settings);
/// Whether a side that may have the entrance is long enough for it.
[[nodiscard]] bool entrance_fits(Size map, const Settings& settings);
/// Picks the place of the entrance. Requires entrance_fits().
[[nodiscard]] Entrance choose_entrance(Size map, const Settings& settings, Random& random);

struct Paths {
    Mask floor;
    /// An item that no path reaches. If set, `floor` is incomplete.
    const Item* unreachable = nullptr;
};

/// Joins the anchors of `items`, which are all placed, to the entrance and to each other.
[[nodiscard]] Paths lay_paths(const Site& site, std::span<const Item> items,
                              const Entrance& entrance, const Settings& settings, Random& random);

}  // namespace tilereel::generator
