#include "mapgen/generate/outline.hpp"

namespace tilereel::generator {
namespace {

bool has_no_piece(unsigned corners) {
    return corners == all_corners || corners == (north_east | south_west) ||
           corners == (north_west | south_east);
}

bool touches_by_side(const Mask& floor, Point at) {
    return std::ranges::any_of(four_ways, [&](Point way) { return floor.nearest(at + way) != 0; });
}

}  // namespace

unsigned touched_corners(const Mask& floor, Point at) noexcept {
    const auto touches = [&](Coord x, Coord y) {
        return (floor.nearest(at + Point{x, 0}) | floor.nearest(at + Point{0, y}) |
                floor.nearest(at + Point{x, y})) != 0;
    };
    return (touches(1, -1) ? north_east : 0) | (touches(1, 1) ? south_east : 0) |
           (touches(-1, 1) ? south_west : 0) | (touches(-1, -1) ? north_west : 0);
}

void close_gaps(Mask& floor, const std::function<bool(Point)>& may_fill) {
    std::vector<Point> pending;
    const auto is_open = [&](Point at) {
        return floor.contains(at) && floor[at] == 0 && may_fill(at);
    };
    const auto fill = [&](Point at) {
        floor[at] = 1;
        for_each_point(grown(rect_at(at, {1, 1}), 1), [&](Point near) { pending.push_back(near); });
    };
    for_each_point(floor.area(), [&](Point start) {
        for (pending.push_back(start); !pending.empty();) {
            const Point at = pending.back();
            pending.pop_back();
            if (!floor.contains(at) || floor[at] != 0 ||
                !has_no_piece(touched_corners(floor, at)) || !may_fill(at)) {
                continue;
            }
            for (const Point way : four_ways) {
                if (!touches_by_side(floor, at) && is_open(at + way) &&
                    touches_by_side(floor, at + way)) {
                    fill(at + way);
                }
            }
            if (touches_by_side(floor, at)) {
                fill(at);
            }
        }
    });
}

}  // namespace tilereel::generator
