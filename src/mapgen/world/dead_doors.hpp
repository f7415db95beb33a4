#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>

#include "tilereel/map.hpp"

namespace tilereel {

/// All that a check of doors needs of a map.
struct Neighbours {
    std::set<std::string> leads_to{};
    std::set<std::string> entered_from{};
    bool has_default = false;
};

[[nodiscard]] Neighbours neighbours_of(const Map& map);

/// Gives null for whatever is no readable map.
using NeighboursLookup = std::function<const Neighbours*(const std::filesystem::path&)>;

/// Warns of each door of the map in `file` that leads to no map beside it, or to no arrival point.
void report_dead_doors(const std::filesystem::path& file, const NeighboursLookup& find,
                       Diagnostics& found);

}  // namespace tilereel
