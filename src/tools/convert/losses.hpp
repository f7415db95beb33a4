#pragma once

#include <string_view>
#include <vector>

#include "tools/convert/bake.hpp"

// Warnings about the parts of a source map that no conversion keeps.
namespace tilereel {

/// Whether this key of a map or a tileset only records the file's version or a setting of Tiled's
/// editor, so that a game loses nothing without it.
[[nodiscard]] bool serves_only_tiled(std::string_view key) noexcept;

/// Warns that a map with new sheets loses these "clips" or "tags", which none of its cells plays.
void report_unplayed(Map& repacked, std::string_view kind, std::vector<std::string> names);

/// Warns of the clips that a repacked map loses. A sidecar names tiles by their place on the
/// source's sheets, so it is of no use on new ones.
void warn_of_lost_clips(Map& repacked, const std::vector<PlayableClip>& clips);

/// Warns of the comments in a TMX source, and of its attributes that the model lacks.
void warn_of_unsaved_xml(const Map& source, Map& result);

/// Warns of a clip map's properties whose values have no type in Tiled.
void warn_of_untyped_properties(const Map& source, Map& result);

}  // namespace tilereel
