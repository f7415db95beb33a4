#include "runtime/scene/area_index.hpp"

#include <algorithm>
#include <bit>
#include <span>

#include "runtime/model/build.hpp"

namespace tilereel {
namespace {

/// Sorts distinct numbers. Where they lie densely, each sets one bit in room behind the list.
void sort_distinct(std::vector<std::int64_t>& numbers) {
    const std::size_t count = numbers.size();
    if (is_built_small || count < 64) {
        return std::sort(numbers.begin(), numbers.end());
    }
    const auto [least, most] = std::ranges::minmax(numbers);
    const auto words = static_cast<std::size_t>((most - least) / 64 + 1);
    if (words > 4 * count) {
        return std::sort(numbers.begin(), numbers.end());
    }
    numbers.resize(count + words);
    auto* const bits = reinterpret_cast<std::uint64_t*>(&numbers[count]);
    for (const std::int64_t number : std::span(numbers).first(count)) {
        bits[(number - least) >> 6] |= std::uint64_t{1} << ((number - least) & 63);
    }
    auto next = numbers.begin();
    for (std::size_t word = 0; word < words; ++word) {
        for (std::uint64_t mask = bits[word]; mask != 0; mask &= mask - 1) {
            *next++ = least + static_cast<std::int64_t>(64 * word) + std::countr_zero(mask);
        }
    }
    numbers.erase(next, numbers.end());
}

}  // namespace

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
    sort_distinct(found);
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
