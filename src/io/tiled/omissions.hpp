#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "tilereel/map.hpp"

// Reports the parts of a valid Tiled file that Tilereel does not draw or keep. Loading is silent
// about them, since most are no fault. `check` and the conversions warn once for each kind.
namespace tilereel {

/// Warns of text objects that Tiled would show. Shapes are data for a game, and get no warning.
void report_undrawn_objects(const Map& map, Diagnostics& found);
/// Warns of what saving would lose from these maps, tilesets and templates. Each must be readable.
/// `project` is the one that they were loaded with, or null.
void report_unsaved_parts(const std::vector<std::filesystem::path>& documents,
                          const FileSource& files, const TiledProject* project, Diagnostics& found);
/// Warns of what saving would lose from the text of one file, if that is XML.
void report_unsaved_xml(std::string_view text, const std::filesystem::path& file,
                        Diagnostics& found);

}  // namespace tilereel
