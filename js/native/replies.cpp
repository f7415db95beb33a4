#include "replies.hpp"

#include <cstdint>

namespace tilereel::js {

Value address_of(const void* memory) { return reinterpret_cast<std::uintptr_t>(memory); }

Value tree(const Bounds& area) {
    return object({{"x", area.x}, {"y", area.y}, {"width", area.width}, {"height", area.height}});
}

}  // namespace tilereel::js
