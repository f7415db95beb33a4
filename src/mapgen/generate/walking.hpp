#pragma once

#include <string>

#include "tilereel/map.hpp"

namespace tilereel::generator {

/// Empty if one can walk from every arrival point of a generated map to every door, past the walls
/// and through no other door. Otherwise, what cannot be reached.
[[nodiscard]] std::string why_not_walkable(const Map& map);

}  // namespace tilereel::generator
