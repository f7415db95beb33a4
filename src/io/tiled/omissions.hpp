#pragma once

#include <filesystem>
#include <vector>

#include "tilereel/map.hpp"

// What a sound Tiled file has that Tilereel does not draw or keep. Loading says nothing about
// these, since most are no fault; `check` does, once for each kind.
namespace tilereel {

/// Text that Tiled would show. Shapes are data for a game, and no fault.
void report_undrawn_objects(const Map& map, Diagnostics& found);
/// What saving would lose from these maps, tilesets and templates, which must load.
void report_unsaved_parts(const std::vector<std::filesystem::path>& documents,
                          const FileSource& files, Diagnostics& found);

}  // namespace tilereel
