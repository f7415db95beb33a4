#pragma once

#include <cstddef>
#include <cstdint>

#include "mapgen/state/state_view.hpp"

namespace tilereel {

/// How an image is cut into tiles.
struct SheetCut {
    Size tile_size;
    Coord margin = 0;
    Coord spacing = 0;
};

/// What stays the same for a pick.
enum class Keep : std::uint8_t {
    place,  ///< In the image: the art is where it was.
    cell,   ///< Its row and column: the art was scaled or spaced out with the grid.
};

/// The columns and rows on which a tileset's picks were made.
[[nodiscard]] Size picked_grid(const StateTileset& tileset);

struct Recut {
    Value document;
    std::int64_t shifted = 0;  ///< Picks whose new tile is not exactly the old one.
    std::int64_t lost = 0;     ///< Picks that are off the new grid, and were taken out.
};

/// The state with the tileset at `index` measured again and cut in this way. Each of its picks is
/// renumbered, and written as a number.
[[nodiscard]] Recut recut(const Value& document, std::size_t index, const StateTileset& tileset,
                          const SheetCut& cut, Keep keep);

}  // namespace tilereel
