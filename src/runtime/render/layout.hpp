#pragma once

#include "runtime/render/sprite_style.hpp"

namespace tilereel {

/// Where a map's cells and objects lie, in pixels from the map's own origin.
class Layout {
public:
    /// Throws Error if a cell would have no pixels, or too many.
    explicit Layout(const Map& map);

    [[nodiscard]] Size cell_size() const noexcept { return cell_; }
    [[nodiscard]] bool is_orthogonal() const noexcept {
        return orientation_ == Orientation::orthogonal;
    }
    /// The whole picture.
    [[nodiscard]] const Rect& picture() const noexcept { return picture_; }

    /// The top left of the rectangle around a cell. A slanted cell of an oblique map has one of
    /// the usual size, which shares its bottom left corner.
    [[nodiscard]] Point corner_of(Point cell) const noexcept;
    /// A range that includes every cell whose corner lies in `pixels`.
    [[nodiscard]] Rect cells_around(const Rect& pixels) const noexcept;
    /// Cells are drawn by rising key.
    [[nodiscard]] std::pair<Coord, Coord> order_of(Point cell) const noexcept;
    [[nodiscard]] Vec2 position_of(const MapObject& object) const noexcept;

    /// Relative to the cell's corner.
    [[nodiscard]] SpriteStyle cell_style(const Cell& cell, const TileCatalog& catalog) const;
    /// Of a Tiled tile object, relative to its position.
    [[nodiscard]] SpriteStyle object_style(const MapObject& object, const Cell& cell,
                                           const TileCatalog& catalog) const;

private:
    [[nodiscard]] bool is_staggered() const noexcept {
        return orientation_ == Orientation::staggered || orientation_ == Orientation::hexagonal;
    }
    /// Oblique maps: where the grid's lines cross at the top left of a cell.
    [[nodiscard]] Point skewed(Point cell) const noexcept;
    [[nodiscard]] Rect oblique_cells_around(const Rect& pixels) const noexcept;
    [[nodiscard]] Rect grid_bounds(const Rect& cells) const noexcept;
    [[nodiscard]] static SpriteStyle tile_style(const Cell& cell, const TileCatalog& catalog,
                                                Vec2 bottom_left, Vec2 size, bool hexagonal);

    bool tiles_fill_cells_;
    Orientation orientation_;
    RenderOrder render_order_;
    bool stagger_x_;
    bool stagger_even_;
    Coord rows_;
    Point skew_;
    Size cell_;
    Size hexagon_;  // A staggered cell, less the pixel that would make its two halves unequal.
    Size step_;     // From one column, and one row, to the next.
    Rect picture_;
};

}  // namespace tilereel
