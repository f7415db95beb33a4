#pragma once

#include <vector>

#include "tools/godot/tile_library.hpp"

namespace tilereel::godot {

/// The content of one TileMapLayer.
struct CellPlan {
    struct Painted {
        Point cell;
        TileHandle tile;
        unsigned flips = 0;  ///< Godot's bits, for the number of the alternative.
    };

    std::vector<Painted> cells{};  ///< Row by row.
    bool y_sort = false;
    bool draws_leftwards = false;
    Coord sort_origin = 0;
};

/// Chooses the tiles of a tile layer, and adds them to `library`. With `is_sorted`, the layer is
/// sorted by its feet among others. Throws Error for a cell that Godot cannot store.
[[nodiscard]] CellPlan plan_cells(Level& level, std::size_t layer, bool is_sorted,
                                  TileLibrary& library);

}  // namespace tilereel::godot
