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
    int frame = 0;  ///< The frame of its sheet's timeline. All but the picture is the same in each.
    friend auto operator<=>(const TileRef&, const TileRef&) = default;
};

/// What an animation's `frame` shows on a cell. A frame of tileset -1 stands for the painted tile.
[[nodiscard]] constexpr TileRef shown_on(TileRef painted, TileRef frame) noexcept {
    return frame.tileset < 0 ? TileRef{painted.tileset, painted.tile, frame.frame} : frame;
}

[[nodiscard]] inline TileRef tile_of(const Cell& cell) noexcept {
    return {cell.tileset, cell.tile};
}

/// The size of a sheet's image or, if that is not there, the size that its file declares.
[[nodiscard]] inline Size size_of(const Sheet& sheet) noexcept {
    return sheet.image ? sheet.image->size() : sheet.size;
}

/// False if the tilesets name images and none is there, as on a server. Such a map is taken at its
/// word, so that it plays as it would with its art.
[[nodiscard]] bool has_art(const std::vector<Tileset>& tilesets) noexcept;

/// Finds tiles in constant time. The tilesets must outlive it, unchanged.
class TileCatalog {
public:
    explicit TileCatalog(const std::vector<Tileset>& tilesets);

    [[nodiscard]] const std::vector<Tileset>& tilesets() const noexcept { return *tilesets_; }
    /// Null if there is no such tileset.
    [[nodiscard]] const Tileset* tileset(int index) const noexcept;
    /// Null if the tileset says nothing about the tile.
    [[nodiscard]] const Tile* entry(TileRef tile) const noexcept;
    /// The sheet of the tile's tileset, or its own in an image collection. Null if it has none.
    [[nodiscard]] const Sheet* sheet_of(TileRef tile) const noexcept;
    [[nodiscard]] TilePicture picture(TileRef tile) const noexcept;
    /// The size of a tile's picture, also if the image is missing.
    [[nodiscard]] Size size_of(TileRef tile) const noexcept;
    /// How many tiles of a tileset's sheet can be shown. See has_art().
    [[nodiscard]] TileId tiles_on_sheet(int index) const noexcept;
    /// Whether a tile has a picture or, in a map without art, would have one.
    [[nodiscard]] bool can_show(TileRef tile) const noexcept;
    /// The cell's own property, or else its tile's.
    [[nodiscard]] const Value* property(const Cell& cell, std::string_view name) const noexcept;
    /// "tile 5 of 'water.png'".
    [[nodiscard]] std::string describe(TileRef tile) const;

private:
    const std::vector<Tileset>* tilesets_;
    bool has_art_;
    std::vector<std::unordered_map<TileId, const Tile*>> entries_;
};

}  // namespace tilereel
