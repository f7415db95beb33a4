#pragma once

#include "runtime/scene/layout.hpp"

namespace tilereel::godot {

/// The settings of a TileSet under which Godot puts each cell where the map has it. A cell keeps
/// its column and row.
struct Grid {
    // These two have the values of Godot's TileSet.TileShape and TileSet.TileLayout.
    enum class TileShape : std::uint8_t { square, isometric, half_offset, hexagon };
    enum class TileLayout : std::uint8_t { stacked = 0, stacked_offset = 1, diamond_down = 5 };

    TileShape shape = TileShape::square;
    TileLayout layout = TileLayout::stacked;
    bool shifts_columns = false;
    Size tile_size{};
    Vec2 centre{};    ///< From a cell's corner to the point on which Godot centres its tile.
    Vec2 position{};  ///< Where a TileMapLayer's origin lies, in its layer's pixels.
    Point skew{};     ///< That of an oblique map, for which Godot has no grid.

    friend bool operator==(const Grid&, const Grid&) = default;

    /// From where Godot puts a cell to where the map has it. Zero unless the map is oblique.
    [[nodiscard]] Point shift_of(Point cell) const noexcept {
        return {cell.y * skew.x, cell.x * skew.y};
    }
    /// The y at which a sprite with this foot is sorted among Godot's tiles as it is among the
    /// map's. Godot counts a tile's foot in whole pixels from `centre`, which may lie on a half.
    [[nodiscard]] double sorting_y(double foot) const noexcept;
    /// The smallest rectangle around `bounds` whose middle lies whole pixels from `centre`, as a
    /// tile's must. Both are measured from a cell's corner.
    [[nodiscard]] Rect window_around(const Rect& bounds) const noexcept;
    /// The `texture_origin` of a tile that fills such a window.
    [[nodiscard]] Point texture_origin(const Rect& window) const noexcept;
};

[[nodiscard]] Grid grid_of(const Map& map, const Layout& layout);

}  // namespace tilereel::godot
