#pragma once

#include <cstddef>
#include <vector>

namespace tilereel {

/// Reserves twice what a frame needs, so that a somewhat fuller one allocates nothing.
template <typename Item>
void make_room_in(std::vector<Item>& items, std::size_t needed) {
    if (needed > items.capacity()) {
        items.reserve(2 * needed);
    }
}

}  // namespace tilereel
