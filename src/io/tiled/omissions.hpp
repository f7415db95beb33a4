#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "tilereel/map.hpp"

// What a sound Tiled file has that Tilereel does not draw or keep. Loading says nothing about
// these, since most are no fault; `check` and the conversions do, once for each kind.
namespace tilereel {

/// Text that Tiled would show. Shapes are data for a game, and no fault.
void report_undrawn_objects(const Map& map, Diagnostics& found);
/// What saving would lose from these maps, tilesets and templates, which must load.
void report_unsaved_parts(const std::vector<std::filesystem::path>& documents,
                          const FileSource& files, Diagnostics& found);
/// The same for the text of one file. Any other text than XML has nothing to report.
void report_unsaved_xml(std::string_view text, const std::filesystem::path& file,
                        Diagnostics& found);

}  // namespace tilereel
