#pragma once

#include "runtime/model/arithmetic.hpp"
#include "runtime/scene/sprite_style.hpp"

namespace tilereel {

/// Cells that are drawn one after another, and whose corners are evenly spaced.
struct CellLine {
    Point first{};
    Point step{};
    Coord count = 0;
    Point corner{};  ///< The corner of the first cell.
    Point advance{};

    /// The line without the cells whose corners lie outside `corners`.
    [[nodiscard]] CellLine within(const Rect& corners) const noexcept;
};

/// Where a map's cells and objects lie, in pixels from the map's own origin.
class Layout {
public:
    /// Throws Error if a cell would have no pixels, or too many.
    explicit Layout(const Map& map);

    [[nodiscard]] Size cell_size() const noexcept { return cell_; }
    [[nodiscard]] bool is_orthogonal() const noexcept {
        return orientation_ == Orientation::orthogonal;
    }
    /// The whole picture, in pixels from the map's origin.
    [[nodiscard]] const Rect& picture() const noexcept { return picture_; }

    /// The rectangle around the grid of `map`, which must be this layout's. Offsets do not count.
    [[nodiscard]] Rect grid_area(const Map& map) const;

    /// The top left of the rectangle around a cell. A slanted cell of an oblique map has one of
    /// the usual size, which shares its bottom left corner.
    [[nodiscard]] Point corner_of(Point cell) const noexcept;
    /// A range that includes every cell whose corner lies in `pixels`.
    [[nodiscard]] Rect cells_around(const Rect& pixels) const noexcept;
    /// The cell whose square, diamond or hexagon holds a point.
    [[nodiscard]] Point cell_at(Vec2 point) const noexcept;
    /// The square, diamond or hexagon of a cell.
    [[nodiscard]] Shape outline_of(Point cell) const;
    /// The cell that lies beside a cell in one of the eight directions of a wang tile. On a
    /// staggered or hexagonal map they are turned by 45 degrees, as on an isometric one.
    [[nodiscard]] Point neighbor_of(Point cell, Point direction) const noexcept {
        return is_staggered() ? staggered_neighbor(cell, direction) : cell + direction;
    }
    /// A cell's sort key. Cells are drawn by rising key.
    [[nodiscard]] std::pair<Coord, Coord> order_of(Point cell) const noexcept;
    /// The number of lines in which a range of cells is drawn. Unset if cells are too flat for
    /// that.
    [[nodiscard]] std::optional<Coord> line_count(const Rect& cells) const noexcept;
    /// Whether there are such lines, each at one height, and with its cells at the places across of
    /// one of two kinds of line.
    [[nodiscard]] bool has_level_lines() const noexcept {
        return orientation_ != Orientation::oblique && line_count({0, 0, 1, 1}).has_value();
    }
    [[nodiscard]] CellLine line_of(const Rect& cells, Coord index) const noexcept;
    [[nodiscard]] Vec2 position_of(const MapObject& object) const noexcept;

    /// How a cell's tile is laid on the screen, from the cell's corner.
    [[nodiscard]] SpriteStyle cell_style(const Cell& cell, const TileCatalog& catalog) const;
    /// How a Tiled tile object is laid on the screen, from its position.
    [[nodiscard]] SpriteStyle object_style(const MapObject& object, const Cell& cell,
                                           const TileCatalog& catalog) const;
    /// How far the lowest corner of a tile object's rectangle lies below its position.
    [[nodiscard]] double bottom_of(const MapObject& object, const Cell& cell,
                                   const TileCatalog& catalog) const;

private:
    /// A tile object's rectangle before it is turned, relative to its position.
    struct Box {
        Vec2 corner;
        Vec2 size;
    };
    [[nodiscard]] Box box_of(const MapObject& object, const Cell& cell,
                             const TileCatalog& catalog) const;
    [[nodiscard]] Point staggered_neighbor(Point cell, Point direction) const noexcept;
    /// How far a point is from the middle of a diamond or a hexagon. Its outline is at 1.
    [[nodiscard]] double distance_from(Point cell, Vec2 point) const noexcept;
    /// A point of an oblique map, measured in cells. Rows and columns must not be parallel.
    [[nodiscard]] Vec2 unskewed(Vec2 point) const noexcept;
    [[nodiscard]] bool is_staggered() const noexcept {
        return orientation_ == Orientation::staggered || orientation_ == Orientation::hexagonal;
    }
    [[nodiscard]] bool draws_upwards() const noexcept {
        return render_order_ == RenderOrder::right_up || render_order_ == RenderOrder::left_up;
    }
    [[nodiscard]] bool draws_leftwards() const noexcept {
        return render_order_ >= RenderOrder::left_down;
    }
    [[nodiscard]] Coord skewed_area() const noexcept {
        return cell_.width * cell_.height - skew_.x * skew_.y;
    }
    /// Where the lines of an oblique grid cross at the top left of a cell.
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
    Size step_;     // The pixels from one column, and one row, to the next.
    Rect picture_;
};

}  // namespace tilereel
