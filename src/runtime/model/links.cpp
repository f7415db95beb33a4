#include "tilereel/links.hpp"

#include <map>

#include "runtime/model/doors.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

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

MapLinks links_of(const Map& map) {
    MapLinks links;
    for_each_layer(map.layers, [&](const Layer& layer) { read_links(layer, map.size, links); });
    return links;
}

}  // namespace tilereel
