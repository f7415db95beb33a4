#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tilereel/map.hpp"

// For a game that cannot use sidecars_near(), since it reads from a source that lists no folders.
namespace tilereel {

/// The sidecars that `map` names; they need not exist. A map names those that were saved with it,
/// and a clip map names its nodes file too. Unset if the map says nothing about them.
[[nodiscard]] std::optional<std::vector<std::filesystem::path>> named_sidecars(const Map& map);

/// The names that the map's painted cells and tile objects give in that property, less those that
/// are tags of their own sheets.
[[nodiscard]] std::set<std::string> clips_asked_for(const Map& map, std::string_view clip_property);

}  // namespace tilereel
