#pragma once

#include <optional>
#include <vector>

#include "arguments.hpp"
#include "tilereel/scene.hpp"

// Tiles, gids and lists of cells, as a game passes them.
namespace tilereel::python {

/// A Tile, a gid or None. It is read with the GIL, and then looked up in a scene without it.
class GivenTile {
public:
    explicit GivenTile(py::handle tile);

    /// Throws std::invalid_argument if a Tile's `gid` cannot be trusted to name the tile.
    [[nodiscard]] std::optional<Cell> in(const Scene& scene) const;

private:
    std::optional<Cell> cell_;
    std::optional<Gid> gid_;
    bool states_tileset_ = false;
    bool states_tile_ = false;
};

[[nodiscard]] Gid to_gid(const Argument& gid);
/// One gid for each cell of `block`, row by row: from a buffer, from an iterable of gids or of
/// rows, or from one gid for all.
[[nodiscard]] std::vector<Gid> to_gids(const Argument& values, const Rect& block);
/// From an iterable of pairs, a buffer of shape (n, 2), one cell, or a block of cells.
[[nodiscard]] std::vector<Point> to_cells(const Argument& cells);

}  // namespace tilereel::python
