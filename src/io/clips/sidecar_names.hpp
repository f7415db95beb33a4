#pragma once

#include <filesystem>
#include <vector>

#include "tilereel/sidecars.hpp"

namespace tilereel {

/// Makes a map that is about to be saved as `file` name these sidecars, and no others.
void name_sidecars(Map& map, const std::filesystem::path& file,
                   std::vector<std::filesystem::path> sidecars);
/// Removes the properties that name sidecars, from a Tiled map whose clips have been baked.
void forget_sidecars(Map& map);

}  // namespace tilereel
