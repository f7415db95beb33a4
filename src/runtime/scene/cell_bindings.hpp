#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "runtime/drawlist/tile_sprites.hpp"

namespace tilereel {

/// Finds the bound tile of each distinct cell of a layer, and removes those that are no longer
/// painted. The last few are kept, since a game often paints them again.
class CellBindings {
public:
    /// `tiles` must outlive it.
    explicit CellBindings(BoundTiles& tiles) : tiles_(&tiles) {}

    [[nodiscard]] std::optional<BoundId> find(std::size_t layer, const Cell& cell) const;
    void add(std::size_t layer, const Cell& cell, BoundId id);

    // Called for each position that starts, or ceases, to show an id that was added.
    void paint(BoundId id) noexcept { ++entries_[id].positions; }
    void unpaint(BoundId id);

private:
    struct Entry {
        std::size_t hash = 0;
        std::size_t layer = 0;
        std::int64_t positions = 0;
        bool spare = false;
    };

    void remove(BoundId id);

    BoundTiles* tiles_;
    std::vector<Entry> entries_;  // By bound tile.
    std::unordered_multimap<std::size_t, BoundId> by_hash_;
    std::vector<BoundId> spares_;  // A ring. One may have been painted again.
    std::size_t oldest_spare_ = 0;
};

}  // namespace tilereel
