#pragma once

#include <compare>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "tilereel/queries.hpp"

namespace tilereel {

/// One tile of one tileset.
struct TileRef {
    int tileset = -1;
    TileId tile = 0;
    friend auto operator<=>(const TileRef&, const TileRef&) = default;
};

[[nodiscard]] inline TileRef tile_of(const Cell& cell) noexcept {
    return {cell.tileset, cell.tile};
}

/// Finds tiles in constant time. The tilesets must outlive it, unchanged.
class TileCatalog {
public:
    explicit TileCatalog(const std::vector<Tileset>& tilesets);

    [[nodiscard]] const std::vector<Tileset>& tilesets() const noexcept { return *tilesets_; }
    /// Null if there is no such tileset.
    [[nodiscard]] const Tileset* tileset(int index) const noexcept;
    /// Null if the tileset says nothing about the tile.
    [[nodiscard]] const Tile* entry(TileRef tile) const noexcept;
    [[nodiscard]] TilePicture picture(TileRef tile) const noexcept;
    /// The cell's own property, or else its tile's.
    [[nodiscard]] const Value* property(const Cell& cell, std::string_view name) const noexcept;
    /// "tile 5 of 'water.png'".
    [[nodiscard]] std::string describe(TileRef tile) const;

private:
    const std::vector<Tileset>* tilesets_;
    std::vector<std::unordered_map<TileId, const Tile*>> entries_;
};

}  // namespace tilereel
