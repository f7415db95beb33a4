#pragma once

#include "mapgen/generate/plan.hpp"

namespace tilereel::generator {

/// The map's layers, bottom first, with cells of the composite's tilesets. None is empty.
[[nodiscard]] std::vector<Layer> paint_layers(const Plan& plan, const Materials& materials,
                                              const Settings& settings, Random& random,
                                              Diagnostics& warnings);

}  // namespace tilereel::generator
