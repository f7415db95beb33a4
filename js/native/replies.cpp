#include "replies.hpp"

#include <cstdint>

namespace tilereel::js {

Value address_of(const void* memory) { return reinterpret_cast<std::uintptr_t>(memory); }

}  // namespace tilereel::js
