#include "tools/convert/cell_properties.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

#include "io/json/json_writer.hpp"
#include "runtime/model/cell_hash.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/description.hpp"
#include "tools/warn.hpp"

namespace tilereel {
namespace {

/// The number of extra tiles that a map may get to hold its cells' properties.
constexpr std::size_t most_property_tiles = 256;
/// Past that number, a tile is still copied for each set of properties if it has at most so many.
constexpr std::size_t few_variants = 16;

constexpr std::string_view table_property = "cell_properties";

/// Removes the cells' properties. Returns them as JSON, with the number of cells that had any.
std::pair<std::string, std::int64_t> take_properties(CellGrid& cells) {
    std::string table;
    std::int64_t count = 0;
    CellGrid bare;
    cells.for_each([&](Point at, CellGrid::Id id) {
        const Cell& cell = cells.palette()[id];
        bare.set(at, Cell{cell.tileset, cell.tile, cell.flips});
        if (cell.properties.empty()) {
            return;
        }
        const std::string text = to_json(description_of(cell.properties), {.indent = 0});
        table += fmt::format("{}\"{};{}\":{}", count++ == 0 ? '{' : ',', at.x, at.y, text);
    });
    cells = std::move(bare);
    return {std::move(table) + '}', count};
}

}  // namespace

void PropertySharing::add(const Cell& cell) {
    Variants& variants = by_tile_[tile_of(cell)];
    if (variants.count == 0) {
        variants.common = cell.properties;
    }
    if (seen_.insert(hash_cell({cell.tileset, cell.tile, {}, cell.properties})).second ||
        variants.count == 0) {
        ++variants.count;
    }
    std::erase_if(variants.common, [&](const Property& property) {
        return std::ranges::find(cell.properties, property) == cell.properties.end();
    });
}

Properties PropertySharing::take_unshared(Cell& cell) const {
    const Variants& variants = by_tile_.at(tile_of(cell));
    if (seen_.size() <= by_tile_.size() + most_property_tiles || variants.count <= few_variants) {
        return {};
    }
    Properties unshared = std::exchange(cell.properties, variants.common);
    std::erase_if(unshared, [&](const Property& property) {
        return std::ranges::find(variants.common, property) != variants.common.end();
    });
    return unshared;
}

void move_cell_properties_to_layers(Map& map) {
    for_each_layer(map.layers, [&](Layer& layer) {
        if (std::ranges::all_of(layer.cells.palette(),
                                [](const Cell& cell) { return cell.properties.empty(); })) {
            return;
        }
        std::string name(table_property);
        for (int number = 2; find_property(layer.properties, name) != nullptr; ++number) {
            name = fmt::format("{}_{}", table_property, number);
        }
        auto [table, count] = take_properties(layer.cells);
        layer.properties.push_back({name, std::move(table)});
        warn_once(map, map.file, "properties-moved",
                  fmt::format("the properties of {} of layer {} differ too often to have a tile "
                              "each, so they are in the layer's property {}",
                              counted(count, "cell"), quote(layer.name), quote(name)),
                  R"(it is JSON, with a key "x;y" for each of those cells)");
    });
}

}  // namespace tilereel
