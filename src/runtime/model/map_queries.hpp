#pragma once

#include <functional>
#include <vector>

#include "runtime/model/tile_catalog.hpp"
#include "tilereel/map.hpp"
#include "tilereel/queries.hpp"

namespace tilereel {

/// In the order of a Tiled gid's top four bits: horizontal is 8 and hex_120 is 1.
[[nodiscard]] constexpr unsigned flip_bits(Flips flips) noexcept {
    return (flips.horizontal ? 8U : 0U) | (flips.vertical ? 4U : 0U) | (flips.diagonal ? 2U : 0U) |
           (flips.hex_120 ? 1U : 0U);
}

[[nodiscard]] constexpr Flips flips_from_bits(unsigned bits) noexcept {
    return {(bits & 8U) != 0, (bits & 4U) != 0, (bits & 2U) != 0, (bits & 1U) != 0};
}

/// How the names of the properties begin in which an old TMX file gives a tile's animation.
inline constexpr std::string_view old_frame_prefix = "animation-frame";
inline constexpr std::string_view old_delay_prefix = "animation-delay";

/// One more than the highest tile id that the tileset can give a picture or an entry.
[[nodiscard]] TileId id_range(const Tileset& tileset) noexcept;
/// `tile` without its picture and its animation: what stays true of it on another sheet.
[[nodiscard]] Tile game_data_of(Tile tile);
/// Whether `tile` says anything besides its picture and its animation.
[[nodiscard]] bool has_game_data(const Tile& tile) noexcept;
/// Where tile `id` lies in the tileset's sheet, which must have at least one column.
[[nodiscard]] Rect tile_rect(const Tileset& tileset, TileId id) noexcept;

/// How many cells are painted with each palette entry.
[[nodiscard]] std::vector<std::int64_t> palette_use(const CellGrid& cells);

/// Calls visit(layer) for every layer at any depth, each group before its children.
template <typename Layers, typename Visit>
void for_each_layer(Layers& layers, const Visit& visit) {
    for (auto& layer : layers) {
        visit(layer);
        for_each_layer(layer.layers, visit);
    }
}

/// Calls visit(tile) for each entry in Tileset::tiles of all the tilesets.
template <typename Tilesets, typename Visit>
void for_each_tile(Tilesets& tilesets, const Visit& visit) {
    for (auto& tileset : tilesets) {
        for (auto& tile : tileset.tiles) {
            visit(tile);
        }
    }
}

/// Calls visit(cell) once for each distinct cell that is painted somewhere.
template <typename Visit>
void for_each_used_cell(const CellGrid& cells, const Visit& visit) {
    const std::vector<std::int64_t> use = palette_use(cells);
    for (std::size_t id = 0; id < use.size(); ++id) {
        if (use[id] > 0) {
            visit(cells.palette()[id]);
        }
    }
}

/// The same for every layer, hidden ones included, and for the tile of each tile object.
template <typename Visit>
void for_each_used_cell(const Map& map, const Visit& visit) {
    for_each_layer(map.layers, [&](const Layer& layer) {
        for_each_used_cell(layer.cells, visit);
        for (const MapObject& object : layer.objects) {
            if (object.tile) {
                visit(*object.tile);
            }
        }
    });
}

/// Calls visit(sheet) for the pictures of tilesets, of single tiles and of image layers.
template <typename AnyMap, typename Visit>
void for_each_sheet(AnyMap& map, const Visit& visit) {
    const auto visit_if_any = [&](auto& sheet) {
        if (sheet) {
            visit(*sheet);
        }
    };
    for (auto& tileset : map.tilesets) {
        visit_if_any(tileset.sheet);
        for (auto& tile : tileset.tiles) {
            visit_if_any(tile.sheet);
        }
    }
    for_each_layer(map.layers, [&](auto& layer) { visit_if_any(layer.image); });
}

/// The pixels of all the map's sheets, with all their frames. An image that is shared counts once.
[[nodiscard]] std::int64_t pixels_in(const Map& map);

/// Replaces each painted cell and tile object with change(cell), which is called once for each
/// distinct cell of a layer. An unset result clears it.
void replace_cells(Map& map, const std::function<std::optional<Cell>(const Cell&)>& change);

/// Writes out what objects and collision shapes take from templates, whose tiles may be about to
/// move.
void detach_templates(Map& map);

/// A sheet that exists only in memory.
[[nodiscard]] Sheet new_sheet(Image image);

/// A copy of `cells` with every position moved.
[[nodiscard]] CellGrid moved(const CellGrid& cells, Point by);

}  // namespace tilereel
