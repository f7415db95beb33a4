#pragma once

#include <cstddef>

#include "tilereel/cells.hpp"

namespace tilereel {

/// Of everything that a cell holds. Numbers that are written differently hash apart.
[[nodiscard]] std::size_t hash_cell(const Cell& cell);

}  // namespace tilereel
