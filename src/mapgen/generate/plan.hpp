#pragma once

#include "mapgen/generate/paths.hpp"

namespace tilereel::generator {

/// Where everything goes, before any tile is chosen.
struct Plan {
    std::vector<Item> items;
    Entrance entrance;
    Mask paths;  ///< As large as the map.
};

/// Places every item and joins every anchor. A map of automatic size grows until that succeeds;
/// one of fixed size throws Error, naming `config`.
[[nodiscard]] Plan make_plan(const Materials& materials, const Settings& settings,
                             const std::filesystem::path& config, Random& random);

}  // namespace tilereel::generator
