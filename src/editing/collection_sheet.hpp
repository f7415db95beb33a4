#pragma once

#include <string>
#include <vector>

#include "tilereel/tileset.hpp"

namespace tilereel {

/// The tiles of an image collection in a grid of squares, so that they can be picked as from a
/// sheet.
struct CollectionSheet {
    explicit CollectionSheet(const Tileset& tileset);

    /// Each tile fitted into its square, as a PNG file. There must be at least one.
    [[nodiscard]] std::string png(const Tileset& tileset) const;

    std::vector<TileId> tiles;  ///< Those that have a picture, row by row.
    Coord side = 1;
    Size grid;
};

}  // namespace tilereel
