#pragma once

#include <cstddef>

namespace tilereel::test {

/// How often this thread has called operator new.
[[nodiscard]] std::size_t allocation_count() noexcept;
/// What all threads have from operator new and have not given back.
[[nodiscard]] std::size_t live_bytes() noexcept;

}  // namespace tilereel::test
