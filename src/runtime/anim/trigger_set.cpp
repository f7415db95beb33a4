#include "runtime/anim/trigger_set.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <iterator>
#include <limits>
#include <tuple>
#include <utility>

#include "runtime/anim/trigger_census.hpp"
#include "runtime/model/sorting.hpp"

namespace tilereel {
namespace {

/// No side of the cells is longer than 2 to this power.
int size_class(const Rect& cells) noexcept {
    const auto side = static_cast<std::uint64_t>(std::max({Coord{1}, cells.width, cells.height}));
    return 64 - std::countl_zero(side - 1);
}

/// A band is this many powers of two higher than the triggers in it.
constexpr int band_bits = 3;

Coord band_of(Coord row, int size) noexcept { return row >> (size + band_bits); }

Coord first_row_of(Coord band, int size) noexcept { return band << (size + band_bits); }

/// Sorts before every trigger of this size class whose first cell is `corner`.
Triggered place_marker(int size, Point corner) noexcept {
    return {{corner.x, corner.y, std::numeric_limits<Coord>::min(), Coord{1} << size}};
}

/// The last of `places` that lies on the same cells as `triggered` and sorts before it, or null.
template <typename Places>
Triggered* last_before(const Places& places, const Triggered& triggered) {
    const auto place = places.lower_bound(&triggered);
    return place != places.begin() && (*std::prev(place))->cells == triggered.cells
               ? *std::prev(place)
               : nullptr;
}

/// Of the triggers on the same cells as `latest`, the last that has started by `time`, or else the
/// first that will.
template <typename Places>
const Triggered* current_at(double time, const Triggered* latest, const Places& replaced) {
    if (latest->start <= time) {
        return latest;
    }
    const Triggered now{latest->cells, time, std::numeric_limits<TriggerId>::max()};
    if (const Triggered* started = last_before(replaced, now)) {
        return started;
    }
    const auto next = replaced.lower_bound(&now);
    return next != replaced.end() && (*next)->cells == latest->cells ? *next : latest;
}

}  // namespace

bool TriggerSet::ByPlace::operator()(const Triggered* a, const Triggered* b) const noexcept {
    const Rect& one = a->cells;
    const Rect& other = b->cells;
    const int size = size_class(one);
    if (const int other_size = size_class(other); size != other_size) {
        return size < other_size;
    }
    if (band_of(one.y, size) != band_of(other.y, size)) {
        return one.y < other.y;
    }
    if (one.x != other.x) {
        return one.x < other.x;
    }
    return std::tie(one.y, one.width, one.height, a->start, a->id) <
           std::tie(other.y, other.width, other.height, b->start, b->id);
}

TriggerSet::TriggerSet(const TriggerSet& other) { *this = other; }

TriggerSet::~TriggerSet() { count_out(); }

TriggerSet& TriggerSet::operator=(const TriggerSet& other) {
    if (this == &other) {
        return *this;
    }
    count_out();
    by_layer_.clear();
    last_id = other.last_id;
    all_ = other.all_;
    routes_ = other.routes_;
    route_indexes_ = other.route_indexes_;
    unused_routes_ = other.unused_routes_;
    for (TriggerRoute& route : routes_) {
        route.recent.clear();
    }
    for (auto& [id, triggered] : all_) {
        triggered.replaced_at = forever;
        list(triggered);
    }
    return *this;
}

void TriggerSet::count_out() const noexcept {
    for (const auto& [id, triggered] : all_) {
        trigger_census::count(routes_[triggered.route].layer, triggered.cells, -1);
    }
}

Trigger TriggerSet::as_given(const Triggered& triggered) const {
    const TriggerRoute& route = routes_[triggered.route];
    return {route.layer,     triggered.cells, route.clip, Milliseconds(triggered.start),
            triggered.after, route.next_clip};
}

TriggerId TriggerSet::add(const Trigger& trigger) {
    restore(trigger, {.cells = trigger.cells,
                      .start = trigger.start.count(),
                      .id = ++last_id,
                      .after = trigger.after,
                      .serial = trigger_census::next_serial()});
    return last_id;
}

void TriggerSet::restore(const Trigger& names, Triggered triggered) {
    if (unused_routes_.empty()) {
        routes_.emplace_back();
        unused_routes_.push_back(routes_.size() - 1);
    }
    const auto [route, added] = route_indexes_.try_emplace(
        {names.layer, names.clip, names.next_clip}, unused_routes_.back());
    if (added) {
        routes_[route->second] = {names.layer, names.clip, names.next_clip};
        unused_routes_.pop_back();
    }
    triggered.route = route->second;
    ++routes_[triggered.route].uses;
    Triggered& kept = all_[triggered.id];
    list(kept = std::move(triggered));
}

void TriggerSet::list(Triggered& triggered) {
    trigger_census::count(routes_[triggered.route].layer, triggered.cells, 1);
    auto& [latest, replaced] = by_layer_[routes_[triggered.route].layer];
    const Triggered earliest{triggered.cells, -forever};
    const auto head = latest.lower_bound(&earliest);
    if (head == latest.end() || (*head)->cells != triggered.cells) {
        latest.insert(head, &triggered);
    } else if (ByStart{}(*head, &triggered)) {
        (*head)->replaced_at = triggered.start;
        replaced.insert(*head);
        latest.insert(latest.erase(head), &triggered);
    } else {
        const auto place = replaced.insert(&triggered).first;
        const auto next = std::next(place);
        const bool follows = next != replaced.end() && (*next)->cells == triggered.cells;
        triggered.replaced_at = (follows ? *next : *head)->start;
        if (Triggered* before = last_before(replaced, triggered)) {
            before->replaced_at = triggered.start;
        }
    }
    if (auto& recent = routes_[triggered.route].recent; triggered.ended_by == forever) {
        recent.insert(recent.end(), &triggered);
    }
}

std::optional<Rect> TriggerSet::erase(TriggerId id) {
    const auto found = all_.find(id);
    if (found == all_.end()) {
        return std::nullopt;
    }
    Triggered& triggered = found->second;
    TriggerRoute& route = routes_[triggered.route];
    auto& [latest, replaced] = by_layer_.at(route.layer);
    Triggered* const before = last_before(replaced, triggered);
    if (before != nullptr) {
        before->replaced_at = triggered.replaced_at;
    }
    if (latest.erase(&triggered) == 0) {
        replaced.erase(&triggered);
    } else if (before != nullptr) {
        latest.insert(replaced.extract(before));
    }
    if (latest.empty()) {
        by_layer_.erase(route.layer);
    }
    route.recent.erase(&triggered);
    trigger_census::count(route.layer, triggered.cells, -1);
    if (--route.uses == 0) {
        route_indexes_.erase({route.layer, route.clip, route.next_clip});
        unused_routes_.push_back(triggered.route);
    }
    const Rect cells = triggered.cells;
    all_.erase(found);
    return cells;
}

void TriggerSet::erase_replaced_by(Triggered& triggered) {
    const Places& replaced = by_layer_.at(routes_[triggered.route].layer).replaced;
    while (const Triggered* before = last_before(replaced, triggered)) {
        erase(before->id);
    }
}

void TriggerSet::end(Triggered& triggered, double ended_by,
                     std::shared_ptr<const Triggered::Past> past) {
    routes_[triggered.route].recent.erase(&triggered);
    triggered.ended_by = ended_by;
    triggered.past = std::move(past);
}

void TriggerSet::find(std::string_view layer, const Rect& cells, double time,
                      std::vector<const Triggered*>& found) const {
    found.clear();
    const auto entry = by_layer_.find(layer);
    if (entry == by_layer_.end() || cells.empty()) {
        return;
    }
    const Places& places = entry->second.latest;
    auto place = places.begin();
    // What is sought is often a step or two away, which is quicker than a search from the top.
    const auto skip_to = [&](const Triggered& marker) {
        for (int steps = 0; place != places.end() && ByPlace{}(*place, &marker); ++steps) {
            place = steps < 4 ? std::next(place) : places.lower_bound(&marker);
        }
    };
    while (place != places.end()) {
        const Triggered* each = *place;
        const Rect& own = each->cells;
        const int size = size_class(own);
        const Coord band = band_of(own.y, size);
        const Coord reach = (Coord{1} << size) - 1;
        const Point first{cells.x - reach, cells.y - reach};
        if (const Coord top = band_of(first.y, size); band < top || own.x < first.x) {
            skip_to(place_marker(size, {first.x, first_row_of(std::max(band, top), size)}));
        } else if (band > band_of(cells.bottom() - 1, size)) {
            skip_to(place_marker(size + 1, {0, -(Coord{1} << 60)}));
        } else if (own.x >= cells.right()) {
            skip_to(place_marker(size, {first.x, first_row_of(band + 1, size)}));
        } else if (own.y < first.y) {
            skip_to(place_marker(size, {own.x, first.y}));
        } else if (own.y >= cells.bottom()) {
            skip_to(place_marker(size, {own.x + 1, first_row_of(band, size)}));
        } else {
            if (!intersect(own, cells).empty()) {
                found.push_back(current_at(time, each, entry->second.replaced));
            }
            ++place;
        }
    }
    if (std::ranges::any_of(found, [](auto* each) { return each->cells.size() != Size{1, 1}; })) {
        sort_compactly(found, [](auto* a, auto* b) { return ByStart{}(b, a); });
    }
}

}  // namespace tilereel
