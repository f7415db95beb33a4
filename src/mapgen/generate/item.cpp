#include "mapgen/generate/item.hpp"

#include <queue>

#include "mapgen/generate/outline.hpp"

namespace tilereel::generator {
namespace {

/// Fills `percent` of `room` with one blob. It grows from the middle, always into the cell whose
/// distance plus smooth noise is least.
void grow_blob(Mask& floor, const Rect& room, double percent, Random& random) {
    const Size knots{2 + room.width / 5, 2 + room.height / 5};
    Grid<Coord> noise({knots.width + 1, knots.height + 1});
    for_each_point(noise.area(), [&](Point at) { noise[at] = random.below(600); });
    const auto score = [&](Point at) {
        // Positions are in thousandths of the room.
        const Coord x = (2 * (at.x - room.x) + 1) * 500 / room.width;
        const Coord y = (2 * (at.y - room.y) + 1) * 500 / room.height;
        const Point knot{x * knots.width / 1000, y * knots.height / 1000};
        const Point part{x * knots.width % 1000, y * knots.height % 1000};
        const auto along = [&](Coord row) {
            return noise[{knot.x, row}] * (1000 - part.x) + noise[{knot.x + 1, row}] * part.x;
        };
        return ((x - 500) * (x - 500) + (y - 500) * (y - 500)) * 5000 +
               along(knot.y) * (1000 - part.y) + along(knot.y + 1) * part.y;
    };
    using Candidate = std::array<Coord, 3>;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> frontier;
    frontier.push({0, room.x + room.width / 2, room.y + room.height / 2});
    Coord wanted =
        std::max<Coord>(1, to_coord(static_cast<double>(room.width * room.height) * percent / 100));
    while (wanted > 0 && !frontier.empty()) {
        const Point at{frontier.top()[1], frontier.top()[2]};
        frontier.pop();
        if (std::exchange(floor[at], 1) != 0) {
            continue;
        }
        --wanted;
        for (const Point way : four_ways) {
            if (const Point next = at + way; room.contains(next) && floor[next] == 0) {
                frontier.push({score(next), next.x, next.y});
            }
        }
    }
}

/// Cuts a corridor from the middle of a spot to a random side of its box, and puts an anchor at its
/// end.
void cut_opening(Item& item, const Rect& room, Coord path_size, Random& random) {
    const Point way = four_ways.at(random.below(4));
    const bool upright = way.x == 0;
    const Coord width = std::min(path_size, upright ? room.width : room.height);
    const Point middle{room.x + room.width / 2, room.y + room.height / 2};
    const Size across = upright ? Size{width, 1} : Size{1, width};
    Rect slice = rect_at({middle.x - across.width / 2, middle.y - across.height / 2}, across);
    Point anchor = middle;
    const Coord rim = item.spot->edges.ring ? 1 : 2;
    for (; grown(item.floor.area(), -rim).contains(anchor);
         anchor = anchor + way, slice = moved(slice, way)) {
        item.floor.fill(slice, 1);
    }
    for (; item.floor.contains(anchor); anchor = anchor + way, slice = moved(slice, way)) {
        item.mouth = unite(item.mouth, slice);
    }
    item.mouth = unite(item.mouth, slice);
    item.anchors.push_back(anchor);
}

Item shape_spot(const SpotSettings& spot, const Settings& settings, Random& random) {
    const EdgeSettings& edges = spot.edges;
    const Coord rim = edges.ring ? 1 : 0;
    const Coord headroom = edges.inner_walls.empty() ? 0 : wall_height;
    // The padding outside the ring holds the outer walls, or keeps a path's ring from touching this
    // one.
    const Coord distance = spot.is_element || !spot.walkable ? 2 - rim : 0;
    const Coord pad =
        edges.outer_walls.empty() ? distance : std::max<Coord>(1, spot.outer_padding / 2);
    const Coord below = edges.outer_walls.empty() ? pad : std::max(pad, 1 + wall_height);
    const Rect room{pad + rim, pad + rim + headroom, std::max<Coord>(1, spot.size.width - 2 * rim),
                    std::max<Coord>(1, spot.size.height - 2 * rim - headroom)};
    Item item{.spot = &spot,
              .size = {room.right() + rim + pad, room.bottom() + rim + below},
              .placing = spot.placing};
    item.floor = Mask(item.size);
    if (spot.filled_percent >= 100) {
        item.floor.fill(room, 1);
    } else {
        grow_blob(item.floor, room, spot.filled_percent, random);
    }
    if (spot.opening) {
        cut_opening(item, room, settings.path_size, random);
    }
    // Walls cover the top of the floor, so the floor goes on behind them.
    item.floor = spread(item.floor, {0, -headroom, 1, headroom + 1});
    const Rect inside = grown(item.floor.area(), -rim);
    close_gaps(item.floor, [&](Point at) { return inside.contains(at); });
    return item;
}

/// The cells that a copy of the element occupies, relative to the element's top left.
Rect box_of(const Element& element, const Settings& settings) {
    Rect box = rect_at({}, element.size);
    if (element.doorstep && settings.wiring.clearance != Clearance::none) {
        box = unite(box, rect_at(element.doorstep->cell, {1, 1}));
        // An element with an anchor gets a lane in front of its door anyway.
        if (std::ranges::none_of(element.parts, &Element::Part::anchors)) {
            box = unite(box, moved(box, element.doorstep->facing));
        }
    }
    return grown(box, settings.element_padding);
}

Item copy_of(const Element& element, const Settings& settings) {
    const Rect box = box_of(element, settings);
    Item item{.element = &element,
              .size = box.size(),
              .placing = element.placing,
              .content = Point{} - corner(box)};
    for (const Element::Part& part : element.parts) {
        for (const auto& cell : part.cells) {
            if (part.anchors) {
                item.anchors.push_back(cell.first + item.content);
            }
        }
    }
    return item;
}

}  // namespace

std::vector<Item> make_items(const Materials& materials, const Settings& settings, Random& random) {
    std::vector<Item> items;
    for (const Element& element : materials.elements()) {
        for (Coord copy = 0; copy < element.placing.quantity; ++copy) {
            items.emplace_back(copy_of(element, settings)).copy = copy;
        }
    }
    for (const SpotSettings& spot : settings.spots) {
        for (Coord copy = 0; copy < spot.placing.quantity; ++copy) {
            items.emplace_back(shape_spot(spot, settings, random)).copy = copy;
        }
    }
    // A free lane around every item that has an anchor ensures that paths can join them all.
    const Coord lane = settings.path_edges.inner_walls.empty() ? 1 : 1 + wall_height;
    for (Item& item : items) {
        if (!item.anchors.empty() ||
            (item.has_door() && settings.wiring.clearance == Clearance::walkways)) {
            item.placing.free_space = std::max(item.placing.free_space, lane);
            item.placing.allow_paths = true;
        }
    }
    if (settings.shuffle_copies) {
        random.shuffle(items);
    }
    const auto rank = [&](const Item& item) {
        const bool by_size =
            settings.largest_first && !settings.shuffle_copies && item.placing.centred <= 0;
        return std::pair(item.placing.centred > 0 ? item.placing.centred : INT64_MAX,
                         by_size ? -item.size.width * item.size.height : 0);
    };
    std::stable_sort(items.begin(), items.end(),
                     [&](const Item& a, const Item& b) { return rank(a) < rank(b); });
    return items;
}

}  // namespace tilereel::generator
