#pragma once

#include <cstddef>

namespace tilereel::test {

/// How often this thread has called operator new.
[[nodiscard]] std::size_t allocation_count() noexcept;

}  // namespace tilereel::test
