#include "editing/assignments.hpp"

#include "io/files/paths.hpp"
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

MarksByFile marks_of(const Map& map) {
    MarksByFile marks{{real_path(map.file), cell_marks(map)}};
    const std::vector<MarkOwner> owners = tileset_owners(map);
    for (std::size_t index = 0; index < owners.size(); ++index) {
        marks[owners[index].file].merge(tile_marks(map.tilesets[index], owners[index]));
    }
    return marks;
}

}  // namespace

std::vector<IndexedAssignment> read_assignments(Fields& request, const Map& map) {
    std::vector<IndexedAssignment> assignments;
    for (const Node& node : request.items("assignments")) {
        Fields fields(node);
        IndexedAssignment& assignment =
            assignments.emplace_back(IndexedAssignment{.clip = fields.any("clip")});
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

void apply_assignments(const std::vector<IndexedAssignment>& assignments, Map& map) {
    for (const IndexedAssignment& assignment : assignments) {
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

Value inverse_of(const IndexedAssignment& assignment, const Map& map) {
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

MarksByFile marks_between(const Map& before, const Map& after) {
    MarksByFile changes = marks_of(after);
    for (const auto& [file, marks] : marks_of(before)) {
        for (const auto& [target, clip] : marks) {
            if (changes[file][target] == clip) {  // One that is gone becomes null.
                changes[file].erase(target);
            }
        }
    }
    std::erase_if(changes, [](const auto& held) { return held.second.empty(); });
    return changes;
}

}  // namespace tilereel
