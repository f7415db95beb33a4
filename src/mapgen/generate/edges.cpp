#include "mapgen/generate/edges.hpp"

#include <bit>

#include "mapgen/generate/outline.hpp"

namespace tilereel::generator {
namespace {

constexpr unsigned south = south_east | south_west;
constexpr unsigned east = north_east | south_east;
constexpr unsigned west = north_west | south_west;

Mask inverted(Mask mask) {
    for_each_point(mask.area(), [&](Point at) { mask[at] = mask[at] == 0 ? 1 : 0; });
    return mask;
}

/// The edge tile for a cell whose `corners` touch the floor. No tile exists for two opposite
/// corners, so that of the lower corner is used. A missing concave corner is drawn with the fill.
const std::optional<Cell>& piece_for(const Pieces& pieces, unsigned corners) {
    if (corners == (north_east | south_west) || corners == (north_west | south_east)) {
        return pieces.at(corners & south);
    }
    return !pieces.at(corners) && std::popcount(corners) == 3 ? pieces[all_corners]
                                                              : pieces.at(corners);
}

class EdgePainter {
public:
    EdgePainter(const Grid<int>& owners, std::span<Surface> surfaces, Point origin)
        : owners_(owners),
          surfaces_(surfaces),
          origin_(origin),
          floor_(owners.size()),
          territories_(owners.size()) {
        for_each_point(owners.area(), [&](Point at) { floor_[at] = owners[at] != 0 ? 1 : 0; });
        for (int index = 1; index < std::ssize(surfaces); ++index) {
            territories_.fill(surfaces[index].territory, index);
        }
    }

    void draw_rings() {
        for_each_point(floor_.area(), [&](Point at) {
            const unsigned corners = floor_[at] == 0 ? touched_corners(floor_, at) : 0;
            if (corners == 0 || corners == all_corners) {
                return;
            }
            Surface& surface = beside(at);
            if (surface.settings.ring) {
                paint(surface.ring_cells, at, piece_for(surface.ring, corners));
                if (std::popcount(corners) == 3 && !surface.settings.inner_walls.empty()) {
                    surface.nooks.push_back(at + origin_);
                }
                hang_wall(surface.inner_cells, at, corners, surface.inner_walls, floor_, west,
                          east);
            }
        });
    }

    /// Draws two cells of rock around the floors that have outer walls. The outer edge tiles face
    /// away from the floor.
    void draw_outer_walls() {
        Mask walled(floor_.size());
        bool any = false;
        for_each_point(floor_.area(), [&](Point at) {
            if (owners_[at] != 0 && !surfaces_[owners_[at] - 1].settings.outer_walls.empty()) {
                walled[at] = 1;
                any = true;
            }
        });
        if (!any) {
            return;
        }
        // A hollow too small for a wall to hang in is filled with rock.
        const Mask cramped =
            spread(spread(walled, {-2, -2, 5, 5}), {-1, -wall_height, 3, 2 + wall_height});
        const Mask outside = spread(inverted(cramped), {-1, -1, 3, 2 + wall_height});
        const Mask ringed = spread(floor_, {-1, -1, 3, 3});
        Mask clear(floor_.size());
        for_each_point(floor_.area(),
                       [&](Point at) { clear[at] = outside[at] > floor_[at] ? 1 : 0; });
        for_each_point(floor_.area(), [&](Point at) {
            if (outside[at] != 0 || ringed[at] != 0) {
                return;
            }
            Surface& surface = around(at);
            const unsigned corners = touched_corners(outside, at);
            // The upper edge comes from the wall's wang set. That set's other tiles are for the
            // wall's face, so the other edges come from the ring.
            const bool is_upper =
                (corners & (north_east | north_west)) == (north_east | north_west) &&
                (corners & south) != south;
            const Pieces& pieces =
                is_upper && surface.outer_walls.at(corners) ? surface.outer_walls : surface.ring;
            paint(
                surface.outer_cells, at,
                corners == 0 || corners == all_corners ? surface.rock : piece_for(pieces, corners));
            hang_wall(surface.outer_cells, at, corners, surface.outer_walls, clear, east, west);
        });
    }

private:
    /// The surface whose floor an edge cell touches. A spot wins over the paths.
    Surface& beside(Point at) {
        int owner = 1;
        for_each_point(grown(rect_at(at, {1, 1}), 1),
                       [&](Point near) { owner = std::max(owner, owners_.nearest(near)); });
        const int host = territories_[at];
        return surfaces_[owner == 1 && surfaces_[host].settings.ring &&
                                 !surfaces_[host].settings.outer_walls.empty()
                             ? host
                             : owner - 1];
    }

    /// The surface whose outer walls a cell is part of.
    Surface& around(Point at) {
        Surface* found = &surfaces_[territories_[at]];
        const auto has_none = [](const Surface& surface) {
            return surface.settings.outer_walls.empty();
        };
        const auto other = std::find_if_not(surfaces_.begin(), surfaces_.end(), has_none);
        return has_none(*found) ? *other : *found;
    }

    void paint(CellGrid& cells, Point at, const std::optional<Cell>& tile) const {
        if (tile) {
            cells.set(at + origin_, *tile);
        }
    }

    /// Draws a wall in the two cells below a south edge: its face, and then its foot. `left_end`
    /// and `right_end` choose the tiles at the wall's ends.
    void hang_wall(CellGrid& cells, Point at, unsigned corners, const Pieces& wall,
                   const Mask& room, unsigned left_end, unsigned right_end) const {
        if ((corners & south) != south || corners == all_corners) {
            return;
        }
        const unsigned end = corners == (south | north_west) ? left_end : right_end;
        const std::array<unsigned, wall_height> places{corners == south ? all_corners : end,
                                                       corners};
        const std::array<unsigned, wall_height> plain{all_corners, south};
        for (Coord row = 0; row < wall_height; ++row) {
            const Point below{at.x, at.y + row + 1};
            if (room.contains(below) && room[below] != 0) {
                paint(cells, below,
                      wall.at(places.at(row)) ? wall.at(places.at(row)) : wall.at(plain.at(row)));
            }
        }
    }

    const Grid<int>& owners_;
    std::span<Surface> surfaces_;
    Point origin_;
    Mask floor_;
    Grid<int> territories_;
};

}  // namespace

void draw_edges(const Grid<int>& owners, std::span<Surface> surfaces, Point origin) {
    EdgePainter painter(owners, surfaces, origin);
    painter.draw_rings();
    painter.draw_outer_walls();
}

}  // namespace tilereel::generator
