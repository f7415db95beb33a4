#include "tools/godot/grid.hpp"

#include "runtime/scene/drawing_rules.hpp"

namespace tilereel::godot {
namespace {

/// Chooses Godot's tile shape for a staggered or hexagonal map. Godot puts rows of diamonds 1/2 of
/// a tile apart, hexagons 3/4, and half-offset squares a whole tile. Those squares have the same
/// neighbours as hexagons, and fit any spacing.
void fit_staggered_grid(Grid& grid, const Map& map, const Layout& layout) {
    const Point two_cells = layout.corner_of({2, 2}) - layout.corner_of({});
    Size& size = grid.tile_size = {two_cells.x / 2, two_cells.y / 2};
    Coord& pitch = map.stagger_x ? size.width : size.height;
    if (map.orientation == Orientation::staggered) {
        grid.shape = Grid::TileShape::isometric;
        pitch *= 2;
    } else if (pitch % 3 == 0) {
        grid.shape = Grid::TileShape::hexagon;
        pitch += pitch / 3;
    } else {
        grid.shape = Grid::TileShape::half_offset;
    }
    grid.shifts_columns = map.stagger_x;
    grid.layout = map.stagger_even ? Grid::TileLayout::stacked_offset : Grid::TileLayout::stacked;
    const Bounds cell = layout.outline_of({}).bounds();
    grid.centre =
        Vec2{cell.x + cell.width / 2, cell.y + cell.height / 2} - to_vec(layout.corner_of({}));
}

}  // namespace

Rect Grid::window_around(const Rect& bounds) const noexcept {
    return {bounds.x, bounds.y, bounds.width + ((bounds.width + round_coord(2 * centre.x)) & 1),
            bounds.height + ((bounds.height + round_coord(2 * centre.y)) & 1)};
}

double Grid::sorting_y(double foot) const noexcept {
    const double whole = std::floor(foot);
    // Such diamonds stand 1/4 or 3/4 of a pixel too high, which leaves half a pixel between feet.
    if (layout == TileLayout::diamond_down && tile_size.height % 2 != 0 && foot != whole) {
        return whole - 0.25 + (foot - whole) / 2;
    }
    return foot + centre.y - std::ceil(centre.y);
}

Point Grid::texture_origin(const Rect& window) const noexcept {
    const Vec2 size = to_vec(window.size());
    return Point{round_coord(centre.x - size.x / 2), round_coord(centre.y - size.y / 2)} -
           corner(window);
}

Grid grid_of(const Map& map, const Layout& layout) {
    const Size cell = layout.cell_size();
    Grid grid{.tile_size = cell, .centre = {to_vec(cell).x / 2, to_vec(cell).y / 2}};
    const Orientation orientation = drawing_rules(map).orientation;
    if (orientation == Orientation::isometric) {
        grid.shape = Grid::TileShape::isometric;
        grid.layout = Grid::TileLayout::diamond_down;
        // An odd side puts every other cell on a half pixel, which the map rounds down.
        grid.position = {cell.width % 2 == 0 ? 0 : -0.25, cell.height % 2 == 0 ? 0 : -0.25};
    } else if (orientation == Orientation::oblique) {
        grid.skew = map.skew;
    } else if (orientation != Orientation::orthogonal) {
        fit_staggered_grid(grid, map, layout);
    }
    Vec2 first_centre{to_vec(grid.tile_size).x / 2, to_vec(grid.tile_size).y / 2};
    if (grid.layout == Grid::TileLayout::stacked_offset) {
        (grid.shifts_columns ? first_centre.y : first_centre.x) *= 2;
    }
    grid.position = grid.position + to_vec(layout.corner_of({})) + grid.centre - first_centre;
    return grid;
}

}  // namespace tilereel::godot
