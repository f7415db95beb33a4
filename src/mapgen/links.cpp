#include "mapgen/links.hpp"

#include <fmt/ranges.h>

#include <map>

#include "runtime/model/layer_settings.hpp"

namespace tilereel {
namespace {

void add_arrival_as(Layer& layer, const std::string& key, const Arrival& arrival, Coord width) {
    const Point at = arrival.cell;
    layer.properties.insert(layer.properties.end(),
                            {{key, at.y * width + at.x, "int"},
                             {arrival_key("x", arrival.from), at.x, "int"},
                             {arrival_key("y", arrival.from), at.y, "int"},
                             {arrival_key("position", arrival.from), arrival.position, "string"}});
}

}  // namespace

void mark_walls(Layer& layer) {
    if (is_named(layer, wall_fragment) &&
        find_property(layer.properties, collides_property) == nullptr) {
        layer.properties.push_back({std::string(collides_property), true, "bool"});
    }
}

void add_door(Layer& layer, const Door& door, Coord map_width) {
    layer.properties.push_back(
        {std::string(door_prefix) + door.to, door.cell.y * map_width + door.cell.x, "int"});
}

void list_wide_doors(Layer& layer) {
    std::map<std::string, std::vector<std::string>> cells;
    for (const Property& property : layer.properties) {
        if (property.name.starts_with(door_prefix)) {
            cells[property.name.substr(door_prefix.size())].push_back(property.value.number_text());
        }
    }
    for (const auto& [to, numbers] : cells) {
        if (numbers.size() > 1) {
            layer.properties.push_back({std::string(door_cells_prefix) + to,
                                        fmt::format("{}", fmt::join(numbers, ",")), "string"});
        }
    }
}

void add_arrival(Layer& layer, const Arrival& arrival, Coord map_width) {
    add_arrival_as(layer, arrival_key("for", arrival.from), arrival, map_width);
    if (arrival.is_default) {
        layer.properties.push_back({arrival_key("isDefault", arrival.from), true, "bool"});
    }
}

void add_own_arrival(Layer& layer, const Arrival& arrival, Coord map_width) {
    add_arrival_as(layer, arrival_key("for", std::string(own_arrival_mark) + arrival.from), arrival,
                   map_width);
}

}  // namespace tilereel
