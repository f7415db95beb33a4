#include "tilereel/links.hpp"

#include <map>

#include "runtime/model/doors.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/description.hpp"

namespace tilereel {
namespace {

std::optional<Point> numbered_cell(std::string_view text, Size map) {
    const std::optional<std::int64_t> number = parse_integer(text);
    if (!number || *number < 0 || map.empty() || *number / map.width >= map.height) {
        return std::nullopt;
    }
    return Point{*number % map.width, *number / map.width};
}

/// Reads the links of one layer, which may have thousands of them.
class LinkReader {
public:
    LinkReader(const Layer& layer, Size map) : layer_(layer), map_(map) {
        for (const Property& property : layer.properties) {
            Named& named = by_name_[property.name];
            named = {&property.value, named.count + 1};
        }
    }

    void add_to(MapLinks& links) const {
        const std::string arrival_prefix = arrival_key("for", "");
        for (const auto& property : layer_.properties) {
            const Value& value = property.value;
            const std::optional<Point> cell =
                numbered_cell(value.number() ? value.number_text() : value.text(), map_);
            if (cell && property.name.starts_with(door_prefix)) {
                add_door_cells(property.name, *cell, links.doors);
            } else if (cell && property.name.starts_with(arrival_prefix)) {
                links.arrivals.push_back(
                    arrival(property.name.substr(arrival_prefix.size()), *cell));
            }
        }
    }

private:
    struct Named {
        const Value* last = nullptr;
        int count = 0;
    };

    [[nodiscard]] Named find(std::string_view name) const {
        static const Value none;
        const auto found = by_name_.find(name);
        return found == by_name_.end() ? Named{&none} : found->second;
    }

    /// The list of a door's cells restores the repeats that Tiled has dropped. A cell whose tile
    /// has been erased since is no longer part of the door.
    void add_door_cells(const std::string& property, Point cell, std::vector<Door>& doors) const {
        const std::string to = property.substr(door_prefix.size());
        if (find(property).count == 1) {
            const std::string& list = find(std::string(door_cells_prefix) + to).last->text();
            for (const std::string_view number : split(list, ',')) {
                const std::optional<Point> other = numbered_cell(number, map_);
                if (other && *other != cell && layer_.cells.at(*other) != nullptr) {
                    doors.push_back({to, *other});
                }
            }
        }
        doors.push_back({to, cell});
    }

    [[nodiscard]] Arrival arrival(std::string from, Point cell) const {
        const auto part = [&](std::string_view which) { return find(arrival_key(which, from)); };
        // A map's name may itself start with the mark.
        const bool is_own = from.starts_with(own_arrival_mark) && part("x").last->is_null();
        from.erase(0, is_own ? own_arrival_mark.size() : 0);
        const Value& position = *part("position").last;
        return {from, cell, position.truthy() ? position.text() : "down",
                is_own || part("isDefault").last->truthy()};
    }

    const Layer& layer_;
    Size map_;
    std::map<std::string_view, Named> by_name_;
};

}  // namespace

MapLinks links_of(const Map& map) {
    MapLinks links;
    for_each_layer(map.layers,
                   [&](const Layer& layer) { LinkReader(layer, map.size).add_to(links); });
    return links;
}

Value description_of(const MapLinks& links) {
    const auto of_door = [](const Door& door) {
        return object_of({{"to", door.to}, {"cell", description_of(door.cell)}});
    };
    const auto of_arrival = [](const Arrival& arrival) {
        return object_of({{"from", arrival.from},
                          {"cell", description_of(arrival.cell)},
                          {"position", arrival.position},
                          {"isDefault", arrival.is_default}});
    };
    return object_of({{"doors", array_of(links.doors, of_door)},
                      {"arrivals", array_of(links.arrivals, of_arrival)}});
}

}  // namespace tilereel
