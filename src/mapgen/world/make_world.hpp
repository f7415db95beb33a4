#pragma once

#include <functional>

#include "mapgen/world/world_plan.hpp"
#include "tilereel/world.hpp"

namespace tilereel::generator {

/// Makes the plan's maps. `earlier` warnings come first in the world's. `inspect`, if given, sees
/// each map while it still has the composite's ids.
[[nodiscard]] World make_world(const WorldPlan& plan, int extrude, const Diagnostics& earlier,
                               const std::function<void(const Map&)>& inspect = {});

/// Returns the world's first map, which takes over the world's warnings.
[[nodiscard]] Map first_map_of(World world);

}  // namespace tilereel::generator
