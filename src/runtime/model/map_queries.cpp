#include "runtime/model/map_queries.hpp"

#include <set>
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/sheet_frames.hpp"

namespace tilereel {

Size Tileset::grid() const noexcept {
    if (!sheet || tile_size.empty() || margin < 0 || spacing < 0) {
        return {};
    }
    const Size pixels = size_of(*sheet);
    const auto fitting = [&](Coord length, Coord tile) {
        return std::max<Coord>(0, (length - margin + spacing) / (tile + spacing));
    };
    return {fitting(pixels.width, tile_size.width), fitting(pixels.height, tile_size.height)};
}

double opacity_of(const MapObject& object) noexcept {
    return std::isnan(object.opacity) ? 1 : std::clamp(object.opacity, 0.0, 1.0);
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

std::vector<const Layer*> all_layers(const Map& map) {
    std::vector<const Layer*> layers;
    for (const LayerPlacement& placed : place_layers(map)) {
        layers.push_back(placed.layer);
    }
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

Tile game_data_of(Tile tile) {
    if (!tile.animation.empty()) {  // On another sheet, these would play the wrong tiles.
        std::erase_if(tile.properties, [](const Property& property) {
            return property.name.starts_with(old_frame_prefix) ||
                   property.name.starts_with(old_delay_prefix);
        });
    }
    tile.animation.clear();
    tile.sheet.reset();
    tile.region.reset();
    return tile;
}

bool has_game_data(const Tile& tile) noexcept {
    const TileCollision& collision = tile.collision;
    return !tile.properties.empty() || !tile.class_name.empty() || tile.probability != 1 ||
           tile.extra.truthy() || !collision.objects.empty() || !collision.properties.empty() ||
           !collision.class_name.empty() || collision.extra.truthy();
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

std::int64_t pixels_in(const Map& map) {
    std::set<const Image*> seen;
    std::int64_t pixels = 0;
    for_each_sheet(map, [&](const Sheet& sheet) {
        if (sheet.image && seen.insert(sheet.image.get()).second) {
            pixels += pixels_in(sheet);
        }
    });
    return pixels;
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
    for_each_tile(map.tilesets, [&](Tile& tile) {
        for (MapObject& shape : tile.collision.objects) {
            if (!shape.inherited.is_null()) {  // Otherwise its template is missing.
                shape.template_file.clear();
                shape.inherited = {};
            }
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
