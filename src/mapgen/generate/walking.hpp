#pragma once

#include <string>

#include "tilereel/map.hpp"

namespace tilereel::generator {

/// Describes what a player cannot reach on a generated map. Empty if there is a way from every
/// arrival point to every door that crosses no wall and no other door.
[[nodiscard]] std::string why_not_walkable(const Map& map);

}  // namespace tilereel::generator
