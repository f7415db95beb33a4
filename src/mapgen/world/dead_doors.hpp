#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>

#include "tilereel/map.hpp"

namespace tilereel {

/// The part of a map that a check of its doors needs.
struct Neighbours {
    std::set<std::string> leads_to{};
    std::set<std::string> entered_from{};
    bool has_default = false;
};

[[nodiscard]] Neighbours neighbours_of(const Map& map);

/// Looks up a map by its path. It returns null if the file is not a readable map.
using NeighboursLookup = std::function<const Neighbours*(const std::filesystem::path&)>;

/// Warns of each door of the map in `file` that leads to no map beside it, or to no arrival point.
void report_dead_doors(const std::filesystem::path& file, const NeighboursLookup& find,
                       Diagnostics& found);

}  // namespace tilereel
