#include "mapgen/links.hpp"

#include <map>

#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

constexpr std::string_view own_mark = "default-";

std::string arrival_key(std::string_view part, std::string_view map) {
    return "return-point-" + std::string(part) + "-" + std::string(map);
}

void add_arrival_as(Layer& layer, const std::string& key, const Arrival& arrival, Coord width) {
    const Point at = arrival.cell;
    layer.properties.insert(layer.properties.end(),
                            {{key, at.y * width + at.x, "int"},
                             {arrival_key("x", arrival.from), at.x, "int"},
                             {arrival_key("y", arrival.from), at.y, "int"},
                             {arrival_key("position", arrival.from), arrival.position, "string"}});
}

std::optional<Point> numbered_cell(const Value& value, Size map) {
    const std::optional<std::int64_t> number =
        parse_integer(value.number() ? value.number_text() : value.text());
    if (!number || *number < 0 || map.empty() || *number / map.width >= map.height) {
        return std::nullopt;
    }
    return Point{*number % map.width, *number / map.width};
}

void read_links(const Layer& layer, Size map, MapLinks& links) {
    std::map<std::string_view, const Value*> by_name;
    for (const Property& property : layer.properties) {
        by_name[property.name] = &property.value;
    }
    const auto part = [&](std::string_view which, std::string_view from) {
        const auto found = by_name.find(arrival_key(which, from));
        return found == by_name.end() ? Value() : *found->second;
    };
    const std::string arrival_prefix = arrival_key("for", "");
    for (const Property& property : layer.properties) {
        const std::optional<Point> cell = numbered_cell(property.value, map);
        if (cell && property.name.starts_with(door_prefix)) {
            links.doors.push_back({property.name.substr(door_prefix.size()), *cell});
        } else if (cell && property.name.starts_with(arrival_prefix)) {
            std::string from = property.name.substr(arrival_prefix.size());
            // A map's name may itself start with the mark.
            const bool is_own = from.starts_with(own_mark) && part("x", from).is_null();
            from.erase(0, is_own ? own_mark.size() : 0);
            const Value position = part("position", from);
            links.arrivals.push_back({from, *cell, position.truthy() ? position.text() : "down",
                                      is_own || part("isDefault", from).truthy()});
        }
    }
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

MapLinks links_of(const Map& map) {
    MapLinks links;
    for_each_layer(map.layers, [&](const Layer& layer) { read_links(layer, map.size, links); });
    return links;
}

}  // namespace tilereel
