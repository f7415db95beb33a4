#pragma once

#include "tilereel/map.hpp"

// Prepares a generated map for sprites that are sorted among its tiles by their feet.
namespace tilereel::generator {

/// Returns `cell` with a note for give_feet(), which says that its foot is `height` rows below it.
[[nodiscard]] Cell standing_cell(Cell cell, Coord height);

/// Turns the notes into `y_sort_origin`, and marks the layers among which a sprite stands. Drawing
/// those by foot gives the same picture as drawing them in turn.
///
/// Tiled has no properties for cells. So a tile gets a copy for each height at which it occurs, in
/// further tilesets that packing then joins.
void give_feet(Map& map);

}  // namespace tilereel::generator
