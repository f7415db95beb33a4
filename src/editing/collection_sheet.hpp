#pragma once

#include <vector>

#include "tilereel/tileset.hpp"

namespace tilereel {

/// The tiles of an image collection in a grid of squares, so that they can be picked as from a
/// sheet.
struct CollectionSheet {
    explicit CollectionSheet(const Tileset& tileset);

    /// Each tile fitted into its square. There must be at least one.
    [[nodiscard]] Image image(const Tileset& tileset) const;

    std::vector<TileId> tiles;  ///< Those that have a picture, row by row.
    Coord side = 1;
    Size grid;
};

}  // namespace tilereel
