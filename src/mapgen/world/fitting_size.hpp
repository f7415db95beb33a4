#pragma once

#include <string>

#include "mapgen/world/world_plan.hpp"

namespace tilereel::generator {

/// The hint for a map that could not be made at its fixed size. It names a size that works for that
/// map, and for every other map of the plan that shares the setting. Empty if the size is not the
/// cause.
[[nodiscard]] std::string size_hint(const WorldPlan& plan, const Recipe& failed);

}  // namespace tilereel::generator
