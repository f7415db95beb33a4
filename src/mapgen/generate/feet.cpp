#include "mapgen/generate/feet.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "mapgen/generate/grid.hpp"
#include "mapgen/links.hpp"
#include "runtime/anim/binder.hpp"
#include "runtime/model/layer_settings.hpp"

namespace tilereel::generator {
namespace {

constexpr std::string_view height_note = "rows above its foot";
constexpr std::string_view standing_group = "standing";

/// The rows from a cell down to its foot.
using Height = std::int8_t;
/// The height of a tile that lies flat. Its foot is a row above its top, so it is drawn under a
/// sprite even if the sprite's foot is a little above the bottom of its image.
constexpr Height flat_height = -2;
/// Heights are clamped to this. Only a sprite of more rows than this could show the difference.
constexpr Height greatest_height = 16;

/// The height that standing_cell() gave a cell. Cells of paths and spots have none: they lie flat,
/// or have height 0 on a layer over the player.
Height height_of(const Cell& cell, const Layer& layer) {
    if (const Value* note = find_property(cell.properties, height_note)) {
        return static_cast<Height>(note->number().value_or(0));
    }
    return is_named(layer, overhead_fragment) ? Height{0} : flat_height;
}

bool has_standing_cells(const Layer& layer) {
    return std::ranges::any_of(layer.cells.palette(), [&](const Cell& cell) {
        return height_of(cell, layer) != flat_height;
    });
}

Property sort_origin_of(Height height, const Map& map) {
    return {std::string(sort_origin_property), height * map.tile_size.height, "int"};
}

class FootWriter {
public:
    explicit FootWriter(const Map& map)
        : map_(map), catalog_(map.tilesets), highest_(map.size, flat_height) {}

    /// Gives a layer's cells their sort origins. Call it for each standing layer, from the bottom
    /// up.
    void write(Layer& layer) {
        const std::vector<Cell>& palette = layer.cells.palette();
        std::vector<Height> heights(palette.size());
        std::ranges::transform(palette, heights.begin(),
                               [&](const Cell& cell) { return height_of(cell, layer); });
        const Height usual = std::ranges::count(heights, flat_height) > 0 ? flat_height : Height{0};
        const bool is_stated = find_property(layer.properties, sort_origin_property) != nullptr;
        CellGrid cells;
        std::map<std::pair<CellGrid::Id, Height>, CellGrid::Id> known;
        layer.cells.for_each([&](Point at, CellGrid::Id id) {
            const Height height = stack(at, heights[id]);
            const auto [entry, added] = known.try_emplace({id, height});
            if (added) {
                Cell cell = palette[id];
                std::erase_if(cell.properties,
                              [](const Property& each) { return each.name == height_note; });
                if (height != usual && !is_stated &&
                    catalog_.property(cell, sort_origin_property) == nullptr) {
                    cell.tileset = copy_at_height(tile_of(cell), height);
                }
                entry->second = cells.intern(cell);
            }
            cells.set(at, entry->second);
        });
        layer.cells = std::move(cells);
        if (usual != 0 && !is_stated) {
            layer.properties.push_back(sort_origin_of(usual, map_));
        }
        layer.properties.push_back({std::string(sort_group_property), standing_group, "string"});
    }

    /// The tilesets to which the cells now refer, to go after the map's own.
    [[nodiscard]] std::vector<Tileset> copied_tilesets() const {
        std::vector<Tileset> tilesets(copies_.size());
        for (const auto& [key, copy] : copies_) {
            Tileset& tileset = tilesets[copy.index] = map_.tilesets[key.first];
            const Property origin = sort_origin_of(key.second, map_);
            std::set<TileId> without_entry = copy.tiles;
            for (Tile& tile : tileset.tiles) {
                if (copy.tiles.contains(tile.id)) {
                    tile.properties.push_back(origin);
                    without_entry.erase(tile.id);
                }
            }
            for (const TileId id : without_entry) {
                tileset.tiles.push_back({.id = id, .properties = {origin}});
            }
        }
        return tilesets;
    }

private:
    struct Copy {
        std::size_t index;
        std::set<TileId> tiles{};
    };

    /// Records a tile at a cell, and returns its height. That is at least the height of the tiles
    /// below it, so that it is not sorted under them.
    Height stack(Point at, Height own) {
        return highest_.contains(at) ? highest_[at] = std::max(highest_[at], own) : own;
    }

    /// Asks for a copy of `tile` at this height, and returns the index that the copy's tileset will
    /// have.
    int copy_at_height(TileRef tile, Height height) {
        if (catalog_.tileset(tile.tileset) == nullptr) {
            return tile.tileset;
        }
        Copy& copy =
            copies_.try_emplace({tile.tileset, height}, Copy{copies_.size()}).first->second;
        copy.tiles.insert(tile.tile);
        return static_cast<int>(map_.tilesets.size() + copy.index);
    }

    const Map& map_;
    TileCatalog catalog_;
    Grid<Height> highest_;
    std::map<std::pair<int, Height>, Copy> copies_;  // By tileset and height.
};

}  // namespace

Cell standing_cell(Cell cell, Coord height) {
    cell.properties.push_back({std::string(height_note), std::min<Coord>(height, greatest_height)});
    return cell;
}

void give_feet(Map& map) {
    if (map.layers.empty()) {
        return;
    }
    // The standing layers run to the last layer, since a pond or a cave's floor may be the last.
    const auto first = std::find_if(map.layers.begin(), map.layers.end() - 1, has_standing_cells);
    FootWriter writer(map);
    std::for_each(first, map.layers.end(), [&](Layer& layer) { writer.write(layer); });
    std::vector<Tileset> copies = writer.copied_tilesets();
    std::ranges::move(copies, std::back_inserter(map.tilesets));
}

}  // namespace tilereel::generator
