#pragma once

#include "mapgen/generate/plan.hpp"

// Gives painted layers the properties of their doors and arrival points.
namespace tilereel::generator {

/// Marks the default arrival point, where a player appears who comes from no other map. Rooms have
/// none.
void mark_entrance(Layer& path, const Plan& plan, const Settings& settings);
/// Marks the gap in the border as a door, and the point where a player arrives through it.
void mark_exit(Layer& layer, const Plan& plan, const Settings& settings);
/// Marks the doors and arrival points of one part of a placed element, which is painted on `layer`.
/// Arrival points go to `arrivals`.
void mark_part(const Item& item, const Element::Part& part, Layer& layer, Layer& arrivals,
               const Plan& plan, const Settings& settings);

}  // namespace tilereel::generator
