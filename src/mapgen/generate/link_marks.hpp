#pragma once

#include "mapgen/generate/plan.hpp"

// Gives painted layers the properties of their doors and arrival points.
namespace tilereel::generator {

/// Where a player who comes from nowhere appears. Rooms have no such place.
void mark_entrance(Layer& path, const Plan& plan, const Settings& settings);
/// The gap in the border, and where one who comes in through it appears.
void mark_exit(Layer& layer, const Plan& plan, const Settings& settings);
/// For one part of one copy, painted on `layer`. Arrival points go to `arrivals`.
void mark_part(const Item& item, const Element::Part& part, Layer& layer, Layer& arrivals,
               const Plan& plan, const Settings& settings);

}  // namespace tilereel::generator
