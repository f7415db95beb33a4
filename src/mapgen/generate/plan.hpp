#pragma once

#include "mapgen/generate/paths.hpp"

namespace tilereel::generator {

/// Where everything goes, before any tile is chosen.
struct Plan {
    std::vector<Item> items;
    Entrance entrance;
    Mask paths;  ///< As large as the map.
};

/// The size that the map has unless it must grow.
[[nodiscard]] Size starting_size(const Materials& materials, const Settings& settings);
/// An estimate of the number of layers that the generated map will have.
[[nodiscard]] Coord expected_layers(const Materials& materials, const Settings& settings);

/// Places every item and joins every anchor. A side of automatic size grows until that succeeds.
/// Where that cannot help, it throws Error, naming `config`.
[[nodiscard]] Plan make_plan(const Materials& materials, const Settings& settings,
                             const std::filesystem::path& config, Random& random);

}  // namespace tilereel::generator
