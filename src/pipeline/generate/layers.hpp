#pragma once

#include "pipeline/generate/plan.hpp"

namespace tilereel::generator {

/// The map's layers, bottom first, with cells of the composite's tilesets. None is empty.
[[nodiscard]] std::vector<Layer> paint_layers(const Plan& plan, const Kit& kit,
                                              const Settings& settings, Random& random,
                                              Diagnostics& warnings);

/// For each fragment, fuses the layers whose names hold it and whose cells do not overlap.
void merge_layers(std::vector<Layer>& layers, const std::vector<std::string>& fragments);

}  // namespace tilereel::generator
