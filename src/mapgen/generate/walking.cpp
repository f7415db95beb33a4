#include "mapgen/generate/walking.hpp"

#include <algorithm>
#include <set>

#include "mapgen/generate/grid.hpp"
#include "mapgen/links.hpp"
#include "runtime/model/text.hpp"

namespace tilereel::generator {
namespace {

enum class Footing : std::uint8_t { free, wall, door, reached };

Grid<Footing> footing_of(const Map& map, const MapLinks& links) {
    Grid<Footing> cells(map.size);
    for (const Door& door : links.doors) {
        cells[door.cell] = Footing::door;
    }
    for (const Layer& layer : map.layers) {
        if (is_named(layer, wall_fragment)) {
            layer.cells.for_each([&](Point at, CellGrid::Id) {
                if (cells.contains(at)) {
                    cells[at] = Footing::wall;
                }
            });
        }
    }
    return cells;
}

void walk_from(Point start, Grid<Footing>& cells) {
    for (std::vector<Point> pending{start}; !pending.empty();) {
        const Point at = pending.back();
        pending.pop_back();
        if (cells.contains(at) && cells[at] == Footing::free) {
            cells[at] = Footing::reached;
            for (const Point way : four_ways) {
                pending.push_back(at + way);
            }
        }
    }
}

}  // namespace

std::string why_not_walkable(const Map& map) {
    const MapLinks links = links_of(map);
    if (links.arrivals.empty() || links.doors.empty()) {
        return "";
    }
    Grid<Footing> cells = footing_of(map, links);
    walk_from(links.arrivals[0].cell, cells);
    std::set<std::string> entered;
    for (const Door& door : links.doors) {
        const auto is_reached = [&](Point way) {
            return cells.nearest(door.cell + way) == Footing::reached;
        };
        if (cells[door.cell] == Footing::door && std::ranges::any_of(four_ways, is_reached)) {
            entered.insert(door.to);
        }
    }
    for (const Door& door : links.doors) {
        if (!entered.contains(door.to)) {
            return "one cannot walk to the door to " + quote(door.to);
        }
    }
    for (const Arrival& arrival : links.arrivals) {
        if (cells[arrival.cell] != Footing::reached) {
            return "one who arrives from " + quote(arrival.from) + " is walled in";
        }
    }
    return "";
}

}  // namespace tilereel::generator
