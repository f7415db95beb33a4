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
    /// Of every distinct cell that is painted, with only the properties that baking must keep.
    void add(const Cell& cell);
    /// After every add(): removes from a cell the properties that are not to be in its tile, and
    /// returns them.
    [[nodiscard]] Properties take_unshared(Cell& cell) const;

private:
    struct Variants {
        std::size_t count = 0;
        Properties common{};  ///< Those that they all have.
    };

    std::unordered_set<std::size_t> seen_;  // Hashes, which are enough to count by.
    std::map<TileRef, Variants> by_tile_;
};

/// Puts the properties that baked cells still have into one of their layer, as JSON, and warns.
void move_cell_properties_to_layers(Map& map);

}  // namespace tilereel
