#include "runtime/scene/area_index.hpp"

#include <algorithm>
#include <bit>

namespace tilereel {

auto AreaIndex::shelf_for(const Rect& area) -> Shelf& {
    constexpr Coord least_side = 128;
    const auto side = static_cast<Coord>(
        std::bit_ceil<std::uint64_t>(std::max({least_side, area.width, area.height})));
    const auto found = std::ranges::find(shelves_, side, &Shelf::side);
    return found != shelves_.end() ? *found : shelves_.emplace_back(Shelf{side});
}

void AreaIndex::add(const Rect& area, std::int64_t number) {
    extent_ = unite(extent_, area);
    if (!area.empty()) {
        Shelf& shelf = shelf_for(area);
        shelf.squares[shelf.square_of(area)].push_back({area, number});
    }
}

void AreaIndex::remove(const Rect& area, std::int64_t number) {
    Shelf& shelf = shelf_for(area);
    if (const auto square = shelf.squares.find(shelf.square_of(area));
        square != shelf.squares.end()) {
        std::erase_if(square->second, [&](const Entry& entry) { return entry.number == number; });
        if (square->second.empty()) {
            shelf.squares.erase(square);
        }
    }
}

template <typename Visit>
void AreaIndex::for_each_square(const Rect& view, const Visit& visit) const {
    for (const Shelf& shelf : shelves_) {
        const Rect own = cells_touching(view, {shelf.side, shelf.side});
        const Rect keys{own.x - 1, own.y - 1, own.width + 1, own.height + 1};
        const Rect inner = grown(own, -1);
        if (4 * keys.width > std::ssize(shelf.squares) / std::max<Coord>(1, keys.height)) {
            for (const auto& [key, entries] : shelf.squares) {
                if (keys.contains(key)) {
                    visit(entries, inner.contains(key));
                }
            }
            continue;
        }
        for_each_point(keys, [&](Point key) {
            if (const auto square = shelf.squares.find(key); square != shelf.squares.end()) {
                visit(square->second, inner.contains(key));
            }
        });
    }
}

void AreaIndex::find(const Rect& view, std::vector<std::int64_t>& found) const {
    found.clear();
    for_each_square(view, [&](const std::vector<Entry>& entries, bool all_touch) {
        for (const Entry& entry : entries) {
            if (all_touch || !intersect(entry.area, view).empty()) {
                found.push_back(entry.number);
            }
        }
    });
    std::sort(found.begin(), found.end());
}

Coord AreaIndex::count(const Rect& view) const noexcept {
    const auto touches = [&](const Entry& entry) { return !intersect(entry.area, view).empty(); };
    Coord total = 0;
    for_each_square(view, [&](const std::vector<Entry>& entries, bool all_touch) {
        total += all_touch ? std::ssize(entries) : std::ranges::count_if(entries, touches);
    });
    return total;
}

}  // namespace tilereel
