#include "runtime/scene/area_index.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/model/arithmetic.hpp"

namespace tilereel {

AreaIndex::AreaIndex(std::span<const Rect> areas) {
    constexpr Coord least_side = 128;
    for (std::uint32_t index = 0; index < areas.size(); ++index) {
        const Rect& area = areas[index];
        if (area.empty()) {
            continue;
        }
        const auto side = static_cast<Coord>(
            std::bit_ceil<std::uint64_t>(std::max({least_side, area.width, area.height})));
        auto shelf = std::find_if(shelves_.begin(), shelves_.end(),
                                  [&](const Shelf& each) { return each.side == side; });
        if (shelf == shelves_.end()) {
            shelf = shelves_.insert(shelf, Shelf{side});
        }
        shelf->entries.push_back({floor_div(area.y, side), area, index});
    }
    for (Shelf& shelf : shelves_) {
        std::sort(shelf.entries.begin(), shelf.entries.end(), [](const Entry& a, const Entry& b) {
            return std::pair(a.row, a.area.x) < std::pair(b.row, b.area.x);
        });
    }
}

void AreaIndex::find(const Rect& view, std::vector<std::uint32_t>& found) const {
    found.clear();
    for (const Shelf& shelf : shelves_) {
        const Coord left = view.x - shelf.side;
        const auto end = shelf.entries.end();
        const auto start_of = [&](auto from, Coord row) {
            return std::partition_point(from, end, [&](const Entry& entry) {
                return std::pair(entry.row, entry.area.x) < std::pair(row, left);
            });
        };
        const Coord last_row = floor_div(view.bottom() - 1, shelf.side);
        auto entry = start_of(shelf.entries.begin(), floor_div(view.y, shelf.side) - 1);
        while (entry != end && entry->row <= last_row) {
            if (entry->area.x < left || entry->area.x >= view.right()) {
                entry = start_of(entry, entry->row + (entry->area.x < left ? 0 : 1));
                continue;
            }
            if (!intersect(entry->area, view).empty()) {
                found.push_back(entry->index);
            }
            ++entry;
        }
    }
    std::sort(found.begin(), found.end());
}

}  // namespace tilereel
