#include "check/marks.hpp"

#include <fmt/format.h>

#include <utility>

#include "io/files/paths.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

Value clip_of_tile(const Map& map, TileRef tile) {
    const Tile* entry = TileCatalog(map.tilesets).entry(tile);
    return entry != nullptr ? clip_in(entry->properties) : Value();
}

MarkTarget cell_target(const MarkOwner& layer, Point saved, TileId tile) {
    MarkTarget target = layer.tile(tile);
    target.x = saved.x;
    target.y = saved.y;
    return target;
}

void add_mark(Assignment& assignment, const fs::path& file, const MarkTarget& target, Value was,
              Value clip) {
    if (was != clip) {
        assignment.replaced[file][target] = std::move(was);
        assignment.marks[file][target] = std::move(clip);
    }
}

std::optional<Assignment> assign_to_cell(const Map& map, const MarkTarget& target,
                                         const std::string& clip) {
    const std::vector<MarkOwner> layers = layer_owners(map);
    const Point saved{target.x, target.y};
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const Cell* cell = map.layers[index].cells.at(saved + map.origin_shift);
        if (cell != nullptr && cell_target(layers[index], saved, cell->tile) == target) {
            const bool is_needed = !clip.empty() || clip_of_tile(map, tile_of(*cell)).truthy();
            Assignment assignment;
            add_mark(assignment, layers[index].file, target, clip_in(cell->properties),
                     is_needed ? Value(clip) : Value());
            return assignment;
        }
    }
    return std::nullopt;
}

std::optional<Assignment> assign_to_tile(const Map& map, const fs::path& file,
                                         const MarkTarget& target, const std::string& clip) {
    const std::vector<MarkOwner> tilesets = tileset_owners(map);
    for (int index = 0; index < std::ssize(tilesets); ++index) {
        if (tilesets[index].file != file || tilesets[index].tile(target.tile) != target) {
            continue;
        }
        Assignment assignment;
        add_mark(assignment, file, target, clip_of_tile(map, {index, target.tile}),
                 clip.empty() ? Value() : Value(clip));
        // Painting copies a tile's properties into the cell, where they would hide this change.
        for (const auto& [cell, own] : cell_marks(map, index)) {
            if (cell.tile == target.tile) {
                add_mark(assignment, file, cell, own, {});
            }
        }
        return assignment;
    }
    return std::nullopt;
}

}  // namespace

Value clip_in(const Properties& properties) {
    const Value* clip = find_property(properties, clip_key);
    return clip != nullptr ? *clip : Value();
}

MarkTarget MarkOwner::tile(TileId id) const {
    MarkTarget whole = target;
    whole.tile = id;
    return whole;
}

void count_twins(std::vector<MarkTarget>& owners) {
    std::map<std::pair<std::string, std::string>, int> counts;
    for (MarkTarget& owner : owners) {
        owner.twin = counts[{owner.name, owner.sheet}]++;
    }
    for (MarkTarget& owner : owners) {
        owner.twins = counts[{owner.name, owner.sheet}];
    }
}

std::vector<MarkOwner> tileset_owners(const Map& map) {
    std::vector<MarkTarget> embedded;
    for (const Tileset& tileset : map.tilesets) {
        if (tileset.source.empty()) {
            embedded.push_back(
                {.name = tileset.name, .sheet = tileset.sheet ? tileset.sheet->path : ""});
        }
    }
    count_twins(embedded);
    const fs::path own = embedded.empty() ? fs::path() : real_path(map.file);
    std::vector<MarkOwner> owners;
    owners.reserve(map.tilesets.size());
    std::size_t next = 0;
    for (const Tileset& tileset : map.tilesets) {
        owners.push_back(tileset.source.empty() ? MarkOwner{own, embedded[next++]}
                                                : MarkOwner{real_path(tileset.source), {}});
    }
    return owners;
}

std::vector<MarkOwner> layer_owners(const Map& map) {
    if (map.kind != MapKind::clip_map) {
        return {};
    }
    std::vector<MarkTarget> layers;
    layers.reserve(map.layers.size());
    for (const Layer& layer : map.layers) {
        layers.push_back({.is_cell = true, .name = layer.name});
    }
    count_twins(layers);
    const fs::path file = real_path(map.file);
    std::vector<MarkOwner> owners;
    owners.reserve(layers.size());
    for (MarkTarget& layer : layers) {
        owners.push_back({file, std::move(layer)});
    }
    return owners;
}

Marks tile_marks(const Tileset& tileset, const MarkOwner& owner) {
    Marks marks;
    for (const Tile& tile : tileset.tiles) {
        if (Value clip = clip_in(tile.properties); !clip.is_null()) {
            marks.emplace(owner.tile(tile.id), std::move(clip));
        }
    }
    return marks;
}

Marks cell_marks(const Map& map, std::optional<int> tileset) {
    Marks marks;
    const std::vector<MarkOwner> layers = layer_owners(map);
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const CellGrid& cells = map.layers[index].cells;
        cells.for_each([&](Point at, CellGrid::Id id) {
            const Cell& cell = cells.palette()[id];
            if (Value clip = clip_in(cell.properties);
                !clip.is_null() && tileset.value_or(cell.tileset) == cell.tileset) {
                marks[cell_target(layers[index], at - map.origin_shift, cell.tile)] =
                    std::move(clip);
            }
        });
    }
    return marks;
}

Assignment assign_clip(const Map& map, const fs::path& file, const MarkTarget& target,
                       const std::string& clip) {
    std::optional<Assignment> assignment = target.is_cell ? assign_to_cell(map, target, clip)
                                                          : assign_to_tile(map, file, target, clip);
    if (!assignment) {
        throw Error("changed-on-disk", {map.file}, "the map no longer has " + describe(target));
    }
    return std::move(*assignment);
}

std::string describe(const MarkTarget& target) {
    if (target.is_cell) {
        return fmt::format("cell {}, {} of layer {}", target.x, target.y, quote(target.name));
    }
    const std::string& label = target.name.empty() ? target.sheet : target.name;
    const Coord columns = target.animation_columns.value_or(0);
    return fmt::format("{}tile {}{}{}", target.animation_columns ? "the animation of " : "",
                       target.tile, label.empty() ? "" : " of " + quote(label),
                       columns > 0 ? " in " + counted(columns, "column") : "");
}

}  // namespace tilereel
