#pragma once

#include <cstddef>
#include <map>
#include <unordered_set>

#include "runtime/model/map_queries.hpp"

// Tiled has properties for tiles, but none for cells. So cells that differ in theirs need a tile
// each, and where they are many, that would cost far more than their pictures do.
namespace tilereel {

/// Decides which of the cells' own properties go into their baked tiles.
class PropertySharing {
public:
    /// Counts a cell. Call it for every distinct painted cell, with only the properties that baking
    /// must keep.
    void add(const Cell& cell);
    /// Removes and returns the cell's properties that do not go into its tile. Call it after the
    /// last add().
    [[nodiscard]] Properties take_unshared(Cell& cell) const;

private:
    struct Variants {
        std::size_t count = 0;
        Properties common{};  ///< The properties that all those cells share.
    };

    std::unordered_set<std::size_t> seen_;  // Hashes, which are enough to count by.
    std::map<TileRef, Variants> by_tile_;
};

/// Moves the properties that baked cells still have into one JSON property of their layer, and
/// warns of it.
void move_cell_properties_to_layers(Map& map);

}  // namespace tilereel
