#include "mapgen/links.hpp"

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

void add_door(Layer& layer, const Door& door, Coord map_width) {
    layer.properties.push_back(
        {std::string(door_prefix) + door.to, door.cell.y * map_width + door.cell.x, "int"});
}

void add_arrival(Layer& layer, const Arrival& arrival, Coord map_width) {
    add_arrival_as(layer, arrival_key("for", arrival.from), arrival, map_width);
    if (arrival.is_default) {
        layer.properties.push_back({arrival_key("isDefault", arrival.from), true, "bool"});
    }
}

void add_own_arrival(Layer& layer, const Arrival& arrival, Coord map_width) {
    add_arrival_as(layer, arrival_key("for", std::string(own_mark) + arrival.from), arrival,
                   map_width);
}

}  // namespace tilereel
