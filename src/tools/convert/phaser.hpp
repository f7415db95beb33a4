#pragma once

#include <string>
#include <utility>
#include <vector>

#include "runtime/scene/layout.hpp"
#include "tilereel/shape.hpp"
#include "tools/convert/growth.hpp"
#include "tools/warn.hpp"

// Phaser draws only tile layers. It takes their offset, opacity and flips from the map, hangs every
// tile from the top left of its cell, and subtracts the tile offset that Tiled adds.
namespace tilereel {

/// Packs a baked Tiled map so that Phaser draws it as Tiled does, and Tiled still does too.
void pack_for_phaser(Map& map, PixelBudget& budget);

inline void warn_of_phaser(Map& map, std::string message, std::string hint = {}) {
    warn_once(map, map.file, "not-in-phaser", std::move(message), std::move(hint));
}

/// How a map's cells lie after its grid was fitted to Phaser.
struct PhaserGrid {
    Layout before;       ///< The source's layout, which decides how each tile looks.
    Layout after;        ///< As Tiled lays out the result.
    Point drift{};       ///< From where Tiled puts a cell to where Phaser does.
    bool agrees = true;  ///< False if `drift` is not the only difference.
};

/// Describes the same grid in terms that Phaser follows, or warns that there are none.
[[nodiscard]] PhaserGrid fit_grid_to_phaser(Map& map);

/// Restates what Phaser ignores about layers, or warns of it. Groups hand their tints down, and
/// those of tile layers are left opaque, for the TileCutter.
void restate_layers_for_phaser(Map& map, PixelBudget& budget);
/// Renames layers that share a path, since Phaser finds a layer by its path and would see only the
/// first.
void make_layer_names_unique(Map& map);
/// Puts classes where Phaser reads them, and replaces numbers that a browser cannot parse.
void restate_data_for_phaser(Map& map);
/// Converts collision shapes to the tile's pixels. Phaser reads them so, whatever grid they were
/// drawn on.
void project_colliders_for_phaser(Map& map);
/// Moves the collision shapes of a tile, which are in its pixels. Those that can no longer be given
/// by a box become polygons.
void transform_colliders(Tile& tile, const Affine& affine);
/// Gives every tileset the properties of all, so that none needs a sheet of its own for them.
void share_tileset_data(Map& map);

}  // namespace tilereel
