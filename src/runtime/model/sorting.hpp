#pragma once

#include <algorithm>
#include <functional>

namespace tilereel {

/// Sorts a list that is short, or seldom sorted. A heap sort compiles to a fifth of the code of
/// std::sort, and every web page downloads each use.
template <typename Items, typename Less = std::less<>>
void sort_compactly(Items& items, const Less& less = {}) {
    std::make_heap(items.begin(), items.end(), less);
    std::sort_heap(items.begin(), items.end(), less);
}

}  // namespace tilereel
