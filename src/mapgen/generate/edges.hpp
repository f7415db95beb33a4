#pragma once

#include <span>

#include "mapgen/generate/materials.hpp"

namespace tilereel::generator {

/// A path or a spot: its tiles, and the cells that it is drawn into.
struct Surface {
    EdgeSettings settings{};
    Pieces ring{};
    Pieces inner_walls{};
    Pieces outer_walls{};
    std::optional<Cell> rock{};  ///< The tile between walls that stand close together.
    Rect territory{};            ///< Edge cells in this rectangle belong to this surface.

    std::vector<Point> nooks{};  ///< Concave corners of walls, which need floor beneath them.
    CellGrid ring_cells{};
    CellGrid inner_cells{};
    CellGrid outer_cells{};
};

/// Draws rings and walls around the floors, which may run into each other. `owners` holds, for each
/// cell of floor, one more than the index of its surface. The first surface is that of the paths,
/// and has whatever lies in no territory. Cells are drawn at their position plus `origin`.
void draw_edges(const Grid<int>& owners, std::span<Surface> surfaces, Point origin = {});

}  // namespace tilereel::generator
