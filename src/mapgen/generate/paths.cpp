#include "mapgen/generate/paths.hpp"

#include <queue>

#include "mapgen/generate/outline.hpp"

namespace tilereel::generator {
namespace {

Coord headroom(const Settings& settings) {
    return settings.path_edges.inner_walls.empty() ? 0 : wall_height;
}

/// The width of the strip along the map's edge that paths keep out of where they can.
Coord verge(const Settings& settings) { return 2 + std::min<Coord>(settings.path_size, 12); }

/// The cells where paths may run, which leave room at the map's edge for their ring and walls.
Rect path_area(Size map, const Settings& settings) {
    const EdgeSettings& edges = settings.path_edges;
    const Coord blocked = settings.border || !settings.walkable_border ? 1 : 0;
    const Coord rock = edges.outer_walls.empty() ? 0 : 3;
    const Coord inset = std::max(blocked, std::min(rock, settings.edge_gap));
    const Coord bottom =
        std::max(inset, std::min(rock == 0 ? 0 : rock + wall_height, settings.edge_gap));
    return {inset, inset, map.width - 2 * inset, map.height - inset - bottom};
}

/// Finds the cheapest way from an anchor to the paths that are already there.
class Router {
public:
    Router(const Site& site, const Settings& settings, Random& random)
        : use_(site.use()),
          area_(path_area(use_.size(), settings)),
          headroom_(headroom(settings)),
          tolls_(use_.size()),
          steps_(use_.size()) {
        // Cells near an obstacle cost more, and some noise makes paths wander.
        Mask near(use_.size());
        for_each_point(near.area(), [&](Point at) { near[at] = is_vacant(at) ? 0 : 1; });
        for (Coord distance = 0; distance < std::min<Coord>(settings.path_size, 12); ++distance) {
            near = spread(near, {-1, -1, 3, 3});
            for_each_point(near.area(),
                           [&](Point at) { tolls_[at] += near[at] * (distance == 0 ? 12 : 3); });
        }
        const std::uint64_t salt = random.next();
        const Coord patch = 2 + 2 * settings.path_size;
        for_each_point(near.area(), [&](Point at) {
            tolls_[at] += 4 + static_cast<int>(mix(mix(salt, at.x / patch), at.y / patch) % 4) +
                          edge_toll(at, settings);
        });
    }

    [[nodiscard]] bool is_vacant(Point at) const noexcept {
        return area_.contains(at) &&
               (use_[at] == Use::open || use_[at] == Use::lane || use_[at] == Use::gap);
    }

    /// Whether a path may use the cell: it is vacant, and so are the cells above it that a wall
    /// would cover.
    [[nodiscard]] bool is_passable(Point at) const noexcept {
        for (Coord up = 0; up <= headroom_; ++up) {
            if (!is_vacant({at.x, at.y - up})) {
                return false;
            }
        }
        return true;
    }

    /// Finds the cheapest route from `anchor` to `joined`, and adds it to `joined`. With
    /// `any_exit`, the route only has to leave `own`. That is the anchor's box, whose free cells
    /// the route may cross. Returns false if there is no route.
    bool join(Point anchor, const Rect& own, Mask& joined, bool any_exit) {
        using Candidate = std::array<Coord, 3>;
        std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> frontier;
        frontier.push({0, anchor.x, anchor.y});
        steps_[anchor] = {++search_, 0, -1};
        while (!frontier.empty()) {
            const auto [cost, x, y] = frontier.top();
            frontier.pop();
            const Point at{x, y};
            if (any_exit ? is_passable(at) && !own.contains(at) : joined[at] != 0) {
                trace(at, joined);
                return true;
            }
            for (int way = 0; way < 4 && cost == steps_[at].cost; ++way) {
                const Point next = at + four_ways.at(way);
                const Coord toll = toll_at(next, own, joined);
                const Coord total = cost + toll + (steps_[at].way == way ? 0 : turn_toll);
                if (toll > 0 && (steps_[next].search != search_ || total < steps_[next].cost)) {
                    steps_[next] = {search_, total, way};
                    frontier.push({total, next.x, next.y});
                }
            }
        }
        return false;
    }

private:
    static constexpr Coord turn_toll = 6;
    struct Step {
        int search = 0;
        Coord cost = 0;
        int way = -1;
    };

    /// An extra cost that rises towards the map's edge, so that paths lead away from it and not
    /// along it.
    [[nodiscard]] int edge_toll(Point at, const Settings& settings) const noexcept {
        constexpr Coord toll_per_cell = 8;
        const Coord inside = std::min(
            {at.x - area_.x, at.y - area_.y, area_.right() - 1 - at.x, area_.bottom() - 1 - at.y});
        return static_cast<int>(toll_per_cell * std::max<Coord>(0, verge(settings) - inside));
    }

    /// The cost of stepping on a cell, or 0 if it is blocked.
    [[nodiscard]] Coord toll_at(Point at, const Rect& own, const Mask& joined) const noexcept {
        constexpr Coord indoors = 60;
        if (!joined.contains(at)) {
            return 0;
        }
        if (joined[at] != 0 || is_passable(at)) {
            return tolls_[at];
        }
        const bool is_near_own = Rect{own.x, own.y, own.width, own.height + headroom_}.contains(at);
        return is_near_own && use_[at] != Use::wall ? indoors : 0;
    }

    void trace(Point at, Mask& joined) const {
        for (; steps_[at].way >= 0; at = at - four_ways.at(steps_[at].way)) {
            joined[at] = 1;
        }
        joined[at] = 1;
    }

    const Grid<Use>& use_;
    Rect area_;
    Coord headroom_;
    Grid<int> tolls_;
    Grid<Step> steps_;
    int search_ = 0;
};

/// Paves up to `length` cells straight inwards from the middle of the entrance, until something is
/// in the way.
void lay_approach(Mask& floor, const Entrance& entrance, Coord length, const Router& router) {
    const Rect& gate = entrance.on_edge;
    const Point way = entrance.inside - corner(gate);
    Point at{gate.x + gate.width / 2, gate.y + gate.height / 2};
    while (entrance.cells.contains(at)) {
        at = at + way;
    }
    for (; length > 0 && router.is_passable(at) && router.is_passable(at + way); --length) {
        floor[at] = 1;
        at = at + way;
    }
}

/// Widens the paths by `steps` cells on each side, where those are passable. Room for the ring is
/// left around each element without an anchor, such as a tree.
void widen(Mask& floor, Coord steps, std::span<const Item> items, const Router& router) {
    Mask reach = spread(floor, grown({0, 0, 1, 1}, steps));
    for (const Item& item : items) {
        if (item.anchors.empty() && item.element != nullptr) {
            reach.fill(grown(item.box(), 1), 0);
        }
    }
    std::vector<Point> pending;
    for_each_point(floor.area(), [&](Point at) {
        if (floor[at] != 0) {
            pending.push_back(at);
        }
    });
    while (!pending.empty()) {
        const Point at = pending.back();
        pending.pop_back();
        for (const Point way : four_ways) {
            if (const Point next = at + way;
                router.is_passable(next) && reach[next] > floor[next]) {
                floor[next] = 1;
                pending.push_back(next);
            }
        }
    }
}

/// Fills the gaps in the paths that no edge tile fits. Spots count as floor meanwhile, so that
/// their openings are filled too.
void smooth(Mask& paths, const Site& site, std::span<const Item> items, const Router& router) {
    Mask all = paths;
    Mask in_spot(paths.size());
    Mask near_mouth(paths.size());
    Mask under_element(paths.size());
    for (const Item& item : items) {
        under_element.fill(item.element != nullptr ? item.box() : Rect{}, 1);
        if (item.mouth.empty()) {
            continue;
        }
        near_mouth.fill(grown(moved(item.mouth, item.at), wall_height), 1);
        for_each_point(item.floor.area(), [&](Point at) {
            in_spot[item.at + at] = item.floor[at];
            all[item.at + at] |= item.floor[at];
        });
    }
    close_gaps(all, [&](Point at) {
        // A cell with road all round it has no ring piece, and would show as a bare square.
        const bool is_enclosed = (under_element[at] != 0 || site.use()[at] == Use::clearing) &&
                                 touched_corners(all, at) == all_corners;
        return router.is_vacant(at) || near_mouth[at] != 0 || site.use()[at] == Use::box ||
               is_enclosed;
    });
    for_each_point(all.area(), [&](Point at) { paths[at] = all[at] > in_spot[at] ? 1 : 0; });
}

/// The widest entrance that fits on the top or bottom side if `upright`, and otherwise on the left
/// or right.
Coord room_for_entrance(Size map, const Settings& settings, bool upright) {
    const Rect area = path_area(map, settings);
    return upright ? area.width : area.height - headroom(settings);
}

}  // namespace

Coord entrance_width(const Settings& settings) {
    return settings.entry.width > 0 ? settings.entry.width : settings.entrance_size;
}

bool entrance_fits(Size map, const Settings& settings) {
    const Coord width = entrance_width(settings);
    return width == 0 || width <= room_for_entrance(map, settings, true) ||
           (settings.entry.width == 0 && width <= room_for_entrance(map, settings, false));
}

Entrance choose_entrance(Size map, const Settings& settings, Random& random) {
    const Entry& entry = settings.entry;
    const Rect area = path_area(map, settings);
    const Coord width = entrance_width(settings);
    if (width == 0 || area.empty()) {
        return {};
    }
    // `way` points into the map.
    Point way = four_ways.at(entry.width > 0 ? (entry.top ? 0 : 2) : random.below(4));
    if (width > room_for_entrance(map, settings, way.x == 0)) {
        way = {way.y, way.x};
    }
    const bool upright = way.x == 0;
    const Coord first = upright ? area.x : area.y + headroom(settings);
    const Coord room = room_for_entrance(map, settings, upright);
    // A random entrance keeps away from the corners, if the side is long enough.
    const Coord spare = room - width;
    const Coord start = first + (entry.width > 0 ? spare * entry.third / 2
                                                 : spare / 6 + random.below(spare * 2 / 3 + 1));
    Entrance entrance{.at_bottom = way.y < 0};
    entrance.on_edge = upright ? Rect{start, way.y > 0 ? 0 : map.height - 1, width, 1}
                               : Rect{way.x > 0 ? 0 : map.width - 1, start, 1, width};
    const Coord inset =
        way.y < 0 ? map.height - area.bottom() : area.x + (way.y > 0 ? headroom(settings) : 0);
    entrance.cells =
        intersect(unite(entrance.on_edge, moved(entrance.on_edge, {way.x * inset, way.y * inset})),
                  rect_at({}, map));
    const Coord second = std::min<Coord>(1, width - 1);
    entrance.arrival = corner(entrance.on_edge) + (upright ? Point{second, 0} : Point{0, second}) +
                       (inset > 0 ? way : Point{});
    entrance.inside = corner(entrance.on_edge) + way;
    return entrance;
}

Paths lay_paths(const Site& site, std::span<const Item> items, const Entrance& entrance,
                const Settings& settings, Random& random) {
    const Size size = site.use().size();
    std::vector<std::pair<Point, const Item*>> anchors;
    for (const Item& item : items) {
        for (const Point anchor : item.anchors) {
            anchors.emplace_back(item.at + anchor, &item);
        }
    }
    const auto off_centre = [&](const auto& anchor) {
        return settings.central_anchors_first ? std::abs(2 * anchor.first.x - size.width) +
                                                    std::abs(2 * anchor.first.y - size.height)
                                              : 0;
    };
    std::stable_sort(anchors.begin(), anchors.end(),
                     [&](const auto& a, const auto& b) { return off_centre(a) < off_centre(b); });

    Router router(site, settings, random);
    Paths paths{Mask(size)};
    Mask& floor = paths.floor;
    floor.fill(entrance.cells, 1);
    if (settings.join_anchors && !anchors.empty() && !entrance.cells.empty()) {
        lay_approach(floor, entrance, verge(settings) - 1, router);
    }
    for (const auto& [anchor, item] : anchors) {
        const bool starts = entrance.cells.empty() && anchor == anchors.front().first;
        if (!settings.join_anchors) {
            floor[anchor] = 1;
        } else if (!router.join(anchor, item->box(), floor, starts)) {
            paths.unreachable = item;
            return paths;
        }
    }
    widen(floor, settings.path_size - 1, items, router);
    // Walls cover the top of the floor, so the floor goes on behind them.
    const Coord height = headroom(settings);
    const Mask behind_walls = spread(floor, {0, -height, 1, height + 1});
    for_each_point(floor.area(), [&](Point at) {
        if (site.use()[at] != Use::box && site.use()[at] != Use::wall) {
            floor[at] = behind_walls[at];
        }
    });
    for (const Item& item : items) {
        if (const Rect mouth = moved(item.mouth, item.at); !mouth.empty()) {
            const Coord up =
                std::max(height, item.spot->edges.inner_walls.empty() ? 0 : wall_height);
            floor.fill({mouth.x, mouth.y - up, mouth.width, mouth.height + up}, 1);
        }
    }
    smooth(floor, site, items, router);
    return paths;
}

}  // namespace tilereel::generator
