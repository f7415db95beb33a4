#pragma once

#include <string>

#include "mapgen/world/world_plan.hpp"

namespace tilereel::generator {

/// For a map that could not be made at its fixed size: a hint that names a size at which it can,
/// as can every other map of the plan that has that size. Empty if the size is not the cause.
[[nodiscard]] std::string size_hint(const WorldPlan& plan, const Recipe& failed);

}  // namespace tilereel::generator
