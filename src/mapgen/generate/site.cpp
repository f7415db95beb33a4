#include "mapgen/generate/site.hpp"

#include <deque>
#include <utility>

#include "mapgen/links.hpp"

namespace tilereel::generator {

Site::Site(Size size, const Settings& settings) : settings_(&settings), use_(size) {}

void Site::reserve(const Rect& cells) {
    for_each_point(intersect(cells, use_.area()),
                   [&](Point at) { use_[at] = use_[at] == Use::open ? Use::lane : use_[at]; });
}

void Site::reserve_ways(const std::vector<Point>& stops) {
    const Rect room = grown(use_.area(), settings_->border ? -1 : 0);
    if (stops.empty() || !room.contains(stops[0])) {
        return;
    }
    constexpr int unreached = -1;
    Grid<int> came_by(use_.size(), unreached);  // An index into four_ways.
    std::deque<Point> frontier{stops[0]};
    for (; !frontier.empty(); frontier.pop_front()) {
        for (int way = 0; way < std::ssize(four_ways); ++way) {
            const Point next = frontier.front() + four_ways.at(way);
            if (room.contains(next) && use_[next] != Use::wall && next != stops[0] &&
                came_by[next] == unreached) {
                came_by[next] = way;
                frontier.push_back(next);
            }
        }
    }
    for (Point at : stops) {
        for (; room.contains(at); at = at - four_ways.at(std::exchange(came_by[at], unreached))) {
            reserve(rect_at(at, {1, 1}));
            if (came_by[at] == unreached) {
                break;  // This is the start, or the rest of the route is reserved already.
            }
        }
    }
}

Rect Site::positions_for(const Item& item) const noexcept {
    const Coord least_gap = settings_->border || !settings_->walkable_border ? 1 : 0;
    const Rect room = grown(use_.area(), -std::max(settings_->edge_gap, least_gap) -
                                             (item.takes_room() ? item.placing.free_space : 0));
    return {room.x, room.y, room.width - item.size.width + 1, room.height - item.size.height + 1};
}

std::optional<Point> Site::obstacle(const Item& item, Point at) const noexcept {
    const Rect box = rect_at(at, item.size);
    const Rect whole = grown(box, item.placing.free_space);
    const Use shared = item.placing.allow_paths ? Use::lane : Use::clearing;
    // Search from the right, so that scan() can skip past the obstacle.
    for (Coord x = whole.right(); x-- > whole.x;) {
        for (Coord y = whole.y; y < whole.bottom(); ++y) {
            const Use use = use_[{x, y}];
            if (use != Use::open && (use != shared || box.contains({x, y}))) {
                return Point{x, y};
            }
        }
    }
    return std::nullopt;
}

std::optional<Point> Site::scan(const Item& item, const Rect& range, Coord first_row) const {
    for (Coord row = 0; row < range.height; ++row) {
        Point at{range.x, range.y + (first_row + row) % range.height};
        while (at.x < range.right()) {
            const std::optional<Point> blocked = obstacle(item, at);
            if (!blocked) {
                return at;
            }
            at.x = std::max(at.x, blocked->x) + 1;
        }
    }
    return std::nullopt;
}

std::optional<Point> Site::near_centre(const Item& item, const Rect& range) const {
    constexpr std::array<Point, 8> ways{
        {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
    const Point centre{range.x + range.width / 2, range.y + range.height / 2};
    const Coord gap = 2 * item.placing.free_space;
    for (Coord steps = 0; steps <= 4; ++steps) {
        for (const Point way : ways) {
            const Point at = centre + Point{way.x * steps * (item.size.width + gap),
                                            way.y * steps * (item.size.height + gap)};
            if (range.contains(at) && !obstacle(item, at)) {
                return at;
            }
        }
    }
    return std::nullopt;
}

std::optional<Point> Site::near_borders(const Item& item, const Rect& range, Random& random) {
    for (Coord& inset = exhausted_[{item.element, item.spot}]; !grown(range, -inset).empty();
         ++inset) {
        const Rect ring = grown(range, -inset);
        const Point last{ring.right() - 1, ring.bottom() - 1};
        std::vector<Point> corners{corner(ring), {last.x, ring.y}, {ring.x, last.y}, last};
        std::vector<Point> edges;
        for (const Rect& side :
             {Rect{ring.x, ring.y, ring.width, 1}, Rect{ring.x, last.y, ring.width, 1},
              Rect{ring.x, ring.y, 1, ring.height}, Rect{last.x, ring.y, 1, ring.height}}) {
            for_each_point(side, [&](Point at) { edges.push_back(at); });
        }
        for (std::vector<Point>* candidates : {&corners, &edges}) {
            random.shuffle(*candidates);
            for (const Point at : *candidates) {
                if (!obstacle(item, at)) {
                    return at;
                }
            }
        }
    }
    return std::nullopt;
}

std::optional<Point> Site::anywhere(const Item& item, const Rect& range, Random& random) {
    if (settings_->order == PlaceOrder::near_borders) {
        return near_borders(item, range, random);
    }
    if (settings_->order == PlaceOrder::in_order) {
        Coord& row = exhausted_[{item.element, item.spot}];
        const std::optional<Point> found = scan(item, range, row);
        row = found ? found->y - range.y : row;
        return found;
    }
    constexpr int tries = 200;
    for (int count = 0; count < tries; ++count) {
        if (const Point at = random.inside(range); !obstacle(item, at)) {
            return at;
        }
    }
    return scan(item, range, random.below(range.height));
}

bool Site::place(Item& item, Random& random) {
    const Rect range = positions_for(item);
    if (range.empty()) {
        return false;
    }
    std::optional<Point> found;
    if (!item.takes_room()) {
        // The spot may overlap anything, but free ground is tried first.
        const Item bare{.spot = item.spot, .size = item.size};
        found = anywhere(bare, range, random);
        found = found ? found : random.inside(range);
    } else if (item.placing.centred > 0) {
        found = near_centre(item, range);
    }
    found = found ? found : anywhere(item, range, random);
    if (!found) {
        return false;
    }
    item.at = *found;
    if (item.takes_room()) {
        take(item);
    }
    return true;
}

void Site::take(const Item& item) {
    use_.fill(grown(item.box(), item.placing.free_space),
              item.placing.allow_paths ? Use::lane : Use::clearing);
    if (item.element == nullptr) {
        use_.fill(item.box(), Use::wall);
        return;
    }
    use_.fill(item.box(), settings_->paths_in_boxes ? Use::gap : Use::box);
    for (const Element::Part& part : item.element->parts) {
        // A walkway to one door must not lead through another door.
        const bool blocks = part.blocks || (settings_->wiring.clearance == Clearance::walkways &&
                                            is_named(*part.layer, door_fragment));
        for (const auto& cell : part.cells) {
            Use& use = use_[item.at + item.content + cell.first];
            use = use == Use::wall || (blocks && !part.anchors) ? Use::wall : Use::box;
        }
    }
}

}  // namespace tilereel::generator
