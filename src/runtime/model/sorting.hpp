#pragma once

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "tilereel/geometry.hpp"

namespace tilereel {

/// Sorts a list that is short, or seldom sorted. A heap sort compiles to a fifth of the code of
/// std::sort, and every web page downloads each use.
template <typename Items, typename Less = std::less<>>
void sort_compactly(Items& items, const Less& less = {}) {
    std::make_heap(items.begin(), items.end(), less);
    std::sort_heap(items.begin(), items.end(), less);
}

/// Sorts cells from the top row down, and each row from the left.
inline void sort_by_rows(std::vector<Point>& cells) {
    sort_compactly(cells,
                   [](Point a, Point b) { return std::pair(a.y, a.x) < std::pair(b.y, b.x); });
}

}  // namespace tilereel
