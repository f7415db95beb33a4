#include "io/editing/assignments.hpp"

#include "runtime/model/map_queries.hpp"

namespace tilereel {
namespace {

void set_clip(Properties& properties, const Value& clip) {
    std::erase_if(properties, [](const Property& property) { return property.name == clip_key; });
    if (!clip.is_null()) {
        properties.push_back({clip_key, clip});
    }
}

Value cell_assignment(std::size_t layer, Point at, const Cell* cell) {
    return Value::Object{{"layer", layer},
                         {"x", at.x},
                         {"y", at.y},
                         {"clip", cell != nullptr ? clip_in(cell->properties) : Value()}};
}

}  // namespace

Value clip_in(const Properties& properties) {
    const Value* clip = find_property(properties, clip_key);
    return clip != nullptr ? *clip : Value();
}

std::vector<Assignment> read_assignments(Fields& request, const Map& map) {
    std::vector<Assignment> assignments;
    for (const Node& node : request.items("assignments")) {
        Fields fields(node);
        Assignment& assignment = assignments.emplace_back(Assignment{.clip = fields.any("clip")});
        if (!fields.find("layer")) {
            assignment.tileset = static_cast<int>(
                fields.require("tileset").integer(0, std::ssize(map.tilesets) - 1));
            assignment.tile = fields.require("tile").integer(0);
            if (assignment.clip == Value("")) {
                assignment.clip = Value();
            }
            continue;
        }
        if (map.kind != MapKind::clip_map) {
            node.fail("a Tiled map cannot hold a clip for a single cell", "assign it to the tile");
        }
        assignment.layer = fields.require("layer").integer(0, std::ssize(map.layers) - 1);
        assignment.cell = Point{fields.require("x").integer(), fields.require("y").integer()};
    }
    return assignments;
}

void apply_assignments(const std::vector<Assignment>& assignments, Map& map) {
    for (const Assignment& assignment : assignments) {
        if (const std::optional<Point>& at = assignment.cell) {
            CellGrid& cells = map.layers[assignment.layer].cells;
            if (const Cell* painted = cells.at(*at)) {
                Cell changed = *painted;
                set_clip(changed.properties, assignment.clip);
                cells.set(*at, changed);
            }
            continue;
        }
        std::vector<Tile>& tiles = map.tilesets[assignment.tileset].tiles;
        const auto found = std::find_if(tiles.begin(), tiles.end(), [&](const Tile& tile) {
            return tile.id == assignment.tile;
        });
        set_clip(
            (found != tiles.end() ? *found : tiles.emplace_back(Tile{assignment.tile})).properties,
            assignment.clip);
        // Painting copies a tile's properties into the cell, where they would hide this change.
        replace_cells(map, [&](Cell cell) {
            if (tile_of(cell) == TileRef{assignment.tileset, assignment.tile}) {
                set_clip(cell.properties, Value());
            }
            return cell;
        });
    }
}

Value inverse_of(const Assignment& assignment, const Map& map) {
    if (const std::optional<Point>& at = assignment.cell) {
        const Cell* cell = map.layers[assignment.layer].cells.at(*at);
        return Value::Array{cell_assignment(assignment.layer, *at, cell)};
    }
    const TileRef tile{assignment.tileset, assignment.tile};
    const Tile* entry = TileCatalog(map.tilesets).entry(tile);
    Value inverse = Value::Array{};
    inverse.push_back(
        Value::Object{{"tileset", tile.tileset},
                      {"tile", tile.tile},
                      {"clip", entry != nullptr ? clip_in(entry->properties) : Value()}});
    for (std::size_t layer = 0; layer < map.layers.size(); ++layer) {
        const CellGrid& cells = map.layers[layer].cells;
        cells.for_each([&](Point at, CellGrid::Id id) {
            const Cell& cell = cells.palette()[id];
            if (tile_of(cell) == tile && !clip_in(cell.properties).is_null()) {
                inverse.push_back(cell_assignment(layer, at, &cell));
            }
        });
    }
    return inverse;
}

}  // namespace tilereel
