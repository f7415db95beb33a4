#include "runtime/anim/trigger_set.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <iterator>
#include <limits>
#include <tuple>
#include <utility>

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

/// Sorts before every trigger of this size class and band that starts at or after `column`.
Triggered place_marker(int size, Coord band, Coord column) noexcept {
    return {
        {column, band << (size + band_bits), std::numeric_limits<Coord>::min(), Coord{1} << size}};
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

TriggerSet::TriggerSet(const TriggerSet& other)
    : all_(other.all_),
      routes_(other.routes_),
      route_indexes_(other.route_indexes_),
      unused_routes_(other.unused_routes_),
      last_id_(other.last_id_) {
    for (TriggerRoute& route : routes_) {
        route.recent.clear();
    }
    for (auto& [id, triggered] : all_) {
        list(triggered);
    }
}

TriggerSet& TriggerSet::operator=(const TriggerSet& other) {
    if (this != &other) {
        *this = TriggerSet(other);
    }
    return *this;
}

Trigger TriggerSet::as_given(const Triggered& triggered) const {
    const TriggerRoute& route = routes_[triggered.route];
    return {route.layer,     triggered.cells, route.clip, Milliseconds(triggered.start),
            triggered.after, route.next_clip};
}

TriggerId TriggerSet::add(const Trigger& trigger) {
    if (unused_routes_.empty()) {
        routes_.emplace_back();
        unused_routes_.push_back(routes_.size() - 1);
    }
    const auto [route, added] = route_indexes_.try_emplace(
        {trigger.layer, trigger.clip, trigger.next_clip}, unused_routes_.back());
    if (added) {
        routes_[route->second] = {trigger.layer, trigger.clip, trigger.next_clip};
        unused_routes_.pop_back();
    }
    ++routes_[route->second].uses;
    const TriggerId id = ++last_id_;
    list(all_[id] = {trigger.cells, trigger.start.count(), id, route->second, trigger.after});
    return id;
}

void TriggerSet::list(Triggered& triggered) {
    Places& places = by_layer_[routes_[triggered.route].layer];
    const auto place = places.insert(&triggered).first;
    if (const auto next = std::next(place);
        next != places.end() && (*next)->cells == triggered.cells) {
        triggered.replaced_at = (*next)->start;
    }
    if (place != places.begin() && (*std::prev(place))->cells == triggered.cells) {
        (*std::prev(place))->replaced_at = triggered.start;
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
    Places& places = by_layer_.at(route.layer);
    const auto next = places.erase(places.find(&triggered));
    if (next != places.begin() && (*std::prev(next))->cells == triggered.cells) {
        (*std::prev(next))->replaced_at = triggered.replaced_at;
    }
    if (places.empty()) {
        by_layer_.erase(route.layer);
    }
    route.recent.erase(&triggered);
    if (--route.uses == 0) {
        route_indexes_.erase({route.layer, route.clip, route.next_clip});
        unused_routes_.push_back(triggered.route);
    }
    const Rect cells = triggered.cells;
    all_.erase(found);
    return cells;
}

void TriggerSet::erase_replaced_by(Triggered& triggered) {
    const Places& places = by_layer_.at(routes_[triggered.route].layer);
    const auto place = places.find(&triggered);
    while (place != places.begin() && (*std::prev(place))->cells == triggered.cells) {
        erase((*std::prev(place))->id);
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
    const Places& places = entry->second;
    const auto seek = [&](const Triggered& marker) { return places.lower_bound(&marker); };
    constexpr TriggerId last = std::numeric_limits<TriggerId>::max();
    for (auto place = places.begin(); place != places.end();) {
        const Triggered* each = *place;
        const Rect& own = each->cells;
        const int size = size_class(own);
        const Coord band = band_of(own.y, size);
        const Coord reach = (Coord{1} << size) - 1;
        const Coord left = cells.x - reach;
        if (const Coord top = band_of(cells.y - reach, size); band < top || own.x < left) {
            place = seek(place_marker(size, std::max(band, top), left));
        } else if (band > band_of(cells.bottom() - 1, size)) {
            place = seek(place_marker(size + 1, -(Coord{1} << (56 - size)), 0));
        } else if (own.x >= cells.right()) {
            place = seek(place_marker(size, band + 1, left));
        } else {
            const bool alone = each->replaced_at == forever;
            if (each->replaced_at <= time) {
                each = *std::prev(seek({own, time, last}));
            }
            if (!intersect(own, cells).empty()) {
                found.push_back(each);
            }
            place = alone ? std::next(place) : seek({own, forever, last});
        }
    }
    if (std::ranges::any_of(found, [](auto* each) { return each->cells.size() != Size{1, 1}; })) {
        sort_compactly(found, [](auto* a, auto* b) { return ByStart{}(b, a); });
    }
}

}  // namespace tilereel
