#include "runtime/model/tile_catalog.hpp"

#include <fmt/format.h>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

/// Of a tile in a collection of images.
TilePicture own_picture(const Tile* tile) noexcept {
    if (tile == nullptr || !tile->sheet || !tile->sheet->image) {
        return {};
    }
    const Rect whole = rect_at({}, tile->sheet->image->size());
    const Rect source = intersect(tile->region.value_or(whole), whole);
    return source.empty() ? TilePicture{} : TilePicture{tile->sheet->image.get(), source};
}

}  // namespace

TileCatalog::TileCatalog(const std::vector<Tileset>& tilesets) : tilesets_(&tilesets) {
    for (const Tileset& tileset : tilesets) {
        auto& by_id = entries_.emplace_back();
        for (const Tile& tile : tileset.tiles) {
            by_id[tile.id] = &tile;
        }
    }
}

const Tileset* TileCatalog::tileset(int index) const noexcept {
    return index >= 0 && index < std::ssize(*tilesets_) ? &(*tilesets_)[index] : nullptr;
}

const Tile* TileCatalog::entry(TileRef tile) const noexcept {
    if (tileset(tile.tileset) == nullptr) {
        return nullptr;
    }
    const auto found = entries_[tile.tileset].find(tile.tile);
    return found == entries_[tile.tileset].end() ? nullptr : found->second;
}

TilePicture TileCatalog::picture(TileRef tile) const noexcept {
    const Tileset* set = tileset(tile.tileset);
    if (set == nullptr) {
        return {};
    }
    return set->sheet ? picture_of(*set, tile.tile) : own_picture(entry(tile));
}

const Value* TileCatalog::property(const Cell& cell, std::string_view name) const noexcept {
    if (const Value* own = find_property(cell.properties, name)) {
        return own;
    }
    const Tile* tile = entry(tile_of(cell));
    return tile == nullptr ? nullptr : find_property(tile->properties, name);
}

std::string TileCatalog::describe(TileRef tile) const {
    const Tileset* set = tileset(tile.tileset);
    return fmt::format(
        "tile {} of {}", tile.tile,
        set != nullptr ? quote(label_of(*set)) : fmt::format("tileset {}", tile.tileset));
}

TilePicture picture_of(const Tileset& tileset, TileId tile) noexcept {
    if (!tileset.sheet) {
        const auto found = std::find_if(tileset.tiles.rbegin(), tileset.tiles.rend(),
                                        [&](const Tile& each) { return each.id == tile; });
        return own_picture(found == tileset.tiles.rend() ? nullptr : &*found);
    }
    if (!tileset.sheet->image || tile < 0 || tile >= tile_count(tileset)) {
        return {};
    }
    return {tileset.sheet->image.get(), tile_rect(tileset, tile)};
}

}  // namespace tilereel
