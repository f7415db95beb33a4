#include "mapgen/generate/element_heights.hpp"

#include <algorithm>

#include "mapgen/links.hpp"

namespace tilereel::generator {
namespace {

enum class Solid : std::uint8_t { none, overhead, wall };

constexpr Coord no_foot = -1;

Grid<Solid> solids_of(const Element& element) {
    Grid<Solid> solids(element.size);
    for (const Element::Part& part : element.parts) {
        if (stands(part)) {
            const Solid kind = is_named(*part.layer, wall_fragment) ? Solid::wall : Solid::overhead;
            for (const auto& cell : part.cells) {
                solids[cell.first] = std::max(solids[cell.first], kind);
            }
        }
    }
    return solids;
}

/// For each wall cell, and each cell that rests on one, the row of the wall's lowest cell.
Grid<Coord> feet_of_columns(const Grid<Solid>& solids) {
    Grid<Coord> feet(solids.size(), no_foot);
    for (Coord y = solids.size().height; y-- > 0;) {
        for (Coord x = 0; x < solids.size().width; ++x) {
            const Point at{x, y};
            const Point below{x, y + 1};
            const Solid support = solids.contains(below) ? solids[below] : Solid::none;
            if (solids[at] == Solid::wall && support != Solid::wall) {
                feet[at] = y;
            } else if (solids[at] != Solid::none && support != Solid::none) {
                feet[at] = feet[below];
            }
        }
    }
    return feet;
}

void share_with_overhangs(const Grid<Solid>& solids, Grid<Coord>& feet) {
    std::vector<Point> reached;
    for_each_point(feet.area(), [&](Point at) {
        if (feet[at] != no_foot) {
            reached.push_back(at);
        }
    });
    for (std::size_t next = 0; next < reached.size(); ++next) {
        const Point from = reached[next];
        for (const Point way : four_ways) {
            const Point at = from + way;
            if (solids.contains(at) && solids[at] != Solid::none && feet[at] == no_foot) {
                feet[at] = feet[from];
                reached.push_back(at);
            }
        }
    }
}

/// The foot of the cells that touch no wall: the row of the element's lowest wall, or else of its
/// lowest tile.
Coord base_row(const Element& element) {
    Coord lowest_wall = no_foot;
    Coord lowest_tile = 0;
    for (const Element::Part& part : element.parts) {
        Coord row = no_foot;
        for (const auto& cell : part.cells) {
            row = part.anchors ? row : std::max(row, cell.first.y);
        }
        lowest_tile = std::max(lowest_tile, row);
        if (stands(part) && is_named(*part.layer, wall_fragment)) {
            lowest_wall = std::max(lowest_wall, row);
        }
    }
    return lowest_wall != no_foot ? lowest_wall : lowest_tile;
}

}  // namespace

bool stands(const Element::Part& part) {
    const Layer& layer = *part.layer;
    return !part.anchors && !is_named(layer, underfoot_fragment) &&
           (is_named(layer, wall_fragment) || is_named(layer, overhead_fragment));
}

Grid<Coord> heights_above_feet(const Element& element) {
    const Grid<Solid> solids = solids_of(element);
    Grid<Coord> feet = feet_of_columns(solids);
    share_with_overhangs(solids, feet);
    const Coord base = base_row(element);
    Grid<Coord> heights(element.size);
    for_each_point(heights.area(), [&](Point at) {
        heights[at] = std::max<Coord>(0, (feet[at] != no_foot ? feet[at] : base) - at.y);
    });
    return heights;
}

}  // namespace tilereel::generator
