#include "runtime/model/map_queries.hpp"

#include <fmt/format.h>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/words.hpp"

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

Size Tileset::grid() const noexcept {
    if (!sheet || tile_size.empty() || margin < 0 || spacing < 0) {
        return {};
    }
    const Size pixels = sheet->image ? sheet->image->size() : sheet->size;
    const auto fitting = [&](Coord length, Coord tile) {
        return std::max<Coord>(0, (length - margin + spacing) / (tile + spacing));
    };
    return {fitting(pixels.width, tile_size.width), fitting(pixels.height, tile_size.height)};
}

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

BlendMode blend_mode_of(const Layer& layer) noexcept {
    const auto index = std::distance(
        blend_mode_names.begin(),
        std::find(blend_mode_names.begin(), blend_mode_names.end(), layer.extra["mode"].text()));
    return index == std::ssize(blend_mode_names) || layer.kind == LayerKind::group
               ? BlendMode::normal
               : static_cast<BlendMode>(index);
}

double opacity_of(const MapObject& object) noexcept {
    const double opacity = object.extra["opacity"].number().value_or(1);
    return std::isnan(opacity) ? 1 : std::clamp(opacity, 0.0, 1.0);
}

std::vector<ImagePlacement> image_copies(const Layer& layer) {
    std::vector<ImagePlacement> copies = layer.image_placements;
    if (layer.image_rect) {
        copies.insert(copies.begin(), {*layer.image_rect});
    }
    return copies;
}

const std::string& label_of(const Tileset& tileset) noexcept {
    return tileset.name.empty() && tileset.sheet ? tileset.sheet->path : tileset.name;
}

std::int64_t tile_count(const Tileset& tileset) noexcept {
    const Size grid = tileset.grid();
    return tileset.sheet ? grid.width * grid.height : std::ssize(tileset.tiles);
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

std::vector<const Layer*> all_layers(const Map& map) {
    std::vector<const Layer*> layers;
    for_each_layer(map.layers, [&](const Layer& layer) { layers.push_back(&layer); });
    return layers;
}

std::vector<const Sheet*> all_sheets(const Map& map) {
    std::vector<const Sheet*> sheets;
    for_each_sheet(map, [&](const Sheet& sheet) { sheets.push_back(&sheet); });
    return sheets;
}

TileId id_range(const Tileset& tileset) noexcept {
    const Size grid = tileset.grid();
    TileId range = grid.width * grid.height;
    for (const Tile& tile : tileset.tiles) {
        range = std::max(range, tile.id + 1);
    }
    return range;
}

Rect tile_rect(const Tileset& tileset, TileId id) noexcept {
    const Coord columns = std::max<Coord>(1, tileset.grid().width);
    const Size tile = tileset.tile_size;
    return rect_at({tileset.margin + id % columns * (tile.width + tileset.spacing),
                    tileset.margin + id / columns * (tile.height + tileset.spacing)},
                   tile);
}

std::vector<std::int64_t> palette_use(const CellGrid& cells) {
    std::vector<std::int64_t> use(cells.palette().size());
    cells.for_each([&](Point, CellGrid::Id id) { ++use[id]; });
    return use;
}

void replace_cells(Map& map, const std::function<std::optional<Cell>(const Cell&)>& change) {
    for_each_layer(map.layers, [&](Layer& layer) {
        const std::vector<std::int64_t> use = palette_use(layer.cells);
        CellGrid changed;
        std::vector<std::optional<CellGrid::Id>> ids(use.size());
        for (std::size_t id = 0; id < use.size(); ++id) {
            if (const auto cell = use[id] > 0 ? change(layer.cells.palette()[id]) : std::nullopt) {
                ids[id] = changed.intern(*cell);
            }
        }
        layer.cells.for_each([&](Point position, CellGrid::Id old) {
            if (const std::optional<CellGrid::Id>& id = ids[old]) {
                changed.set(position, *id);
            }
        });
        layer.cells = std::move(changed);
        for (MapObject& object : layer.objects) {
            if (object.tile) {
                object.tile = change(*object.tile);
            }
        }
    });
}

void detach_templates(Map& map) {
    for_each_layer(map.layers, [](Layer& layer) {
        for (MapObject& object : layer.objects) {
            object.template_file.clear();
            object.inherited = {};
        }
    });
}

Sheet new_sheet(Image image) {
    const Size size = image.size();
    return {.image = std::make_shared<const Image>(std::move(image)), .size = size};
}

CellGrid moved(const CellGrid& cells, Point by) {
    CellGrid copy;
    for (const Cell& cell : cells.palette()) {
        copy.intern(cell);
    }
    cells.for_each([&](Point position, CellGrid::Id id) { copy.set(position + by, id); });
    return copy;
}

}  // namespace tilereel
