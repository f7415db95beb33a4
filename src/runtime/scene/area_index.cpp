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

void AreaIndex::find(const Rect& view, std::vector<std::int64_t>& found) const {
    found.clear();
    const auto search = [&](const std::vector<Entry>& entries) {
        for (const Entry& entry : entries) {
            if (!intersect(entry.area, view).empty()) {
                found.push_back(entry.number);
            }
        }
    };
    for (const Shelf& shelf : shelves_) {
        const Rect own = cells_touching(view, {shelf.side, shelf.side});
        const Rect keys{own.x - 1, own.y - 1, own.width + 1, own.height + 1};
        if (keys.width > std::ssize(shelf.squares) / std::max<Coord>(1, keys.height)) {
            for (const auto& [key, entries] : shelf.squares) {
                if (keys.contains(key)) {
                    search(entries);
                }
            }
            continue;
        }
        for_each_point(keys, [&](Point key) {
            if (const auto square = shelf.squares.find(key); square != shelf.squares.end()) {
                search(square->second);
            }
        });
    }
    std::sort(found.begin(), found.end());
}

}  // namespace tilereel
