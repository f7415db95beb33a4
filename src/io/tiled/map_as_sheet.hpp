#pragma once

#include <filesystem>

#include "io/files/loading.hpp"

// Tiled takes a map wherever it takes an image, and calls such a tileset a metatileset.
namespace tilereel {

/// Whether an image's file is really a map. Only its extension tells, as in Tiled.
[[nodiscard]] bool is_map_used_as_sheet(const std::filesystem::path& file);

/// The whole picture of the map in `file`, on its background colour. As in Tiled, its tiles show as
/// they are painted, without their animations. The map's sources and warnings are added to `outer`.
/// Throws Error, also for a map that uses itself.
[[nodiscard]] Image draw_map_as_sheet(const std::filesystem::path& file, Loading& outer);

/// Makes each sheet that only Tiled or Tilereel can show an image in memory, which a save then
/// writes as a PNG file. That is a map used as a sheet, or the tiles of Automapping.
void detach_drawn_sheets(Map& map);

}  // namespace tilereel
