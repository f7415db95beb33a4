#include "runtime/model/tile_catalog.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/sheet_frames.hpp"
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

bool has_art(const std::vector<Tileset>& tilesets) noexcept {
    const auto is_there = [](const auto& owner) { return owner.sheet && owner.sheet->image; };
    return tilesets.empty() || std::ranges::any_of(tilesets, [&](const Tileset& tileset) {
               return is_there(tileset) || std::ranges::any_of(tileset.tiles, is_there);
           });
}

TileCatalog::TileCatalog(const std::vector<Tileset>& tilesets)
    : tilesets_(&tilesets), has_art_(has_art(tilesets)) {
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
    TilePicture found = set->sheet ? picture_of(*set, tile.tile) : own_picture(entry(tile));
    if (tile.frame != 0 && found) {
        found.image = frame_image(*sheet_of(tile), tile.frame);
    }
    return found;
}

const Sheet* TileCatalog::sheet_of(TileRef tile) const noexcept {
    if (const Tileset* set = tileset(tile.tileset); set != nullptr && set->sheet) {
        return &*set->sheet;
    }
    const Tile* own = entry(tile);
    return own != nullptr && own->sheet ? &*own->sheet : nullptr;
}

Size TileCatalog::size_of(TileRef tile) const noexcept {
    const Tileset* set = tileset(tile.tileset);
    if (set == nullptr) {
        return {};
    }
    const Tile* own = set->sheet ? nullptr : entry(tile);
    const Rect whole =
        own != nullptr && own->sheet ? rect_at({}, tilereel::size_of(*own->sheet)) : Rect{};
    const Rect part = whole.empty() ? whole : intersect(own->region.value_or(whole), whole);
    return part.empty() ? set->tile_size : part.size();
}

TileId TileCatalog::tiles_on_sheet(int index) const noexcept {
    const Tileset* set = tileset(index);
    if (set == nullptr || !set->sheet || (has_art_ && !set->sheet->image)) {
        return 0;
    }
    // A clip map declares no sizes.
    const bool is_known = set->sheet->image || !set->sheet->size.empty();
    return is_known ? tile_count(*set) : limits::pixels;
}

bool TileCatalog::can_show(TileRef tile) const noexcept {
    if (has_art_) {
        return static_cast<bool>(picture(tile));
    }
    const Tile* own = entry(tile);
    return (own != nullptr && own->sheet) ||
           (tile.tile >= 0 && tile.tile < tiles_on_sheet(tile.tileset));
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
