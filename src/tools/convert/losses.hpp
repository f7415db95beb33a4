#pragma once

#include <string_view>
#include <vector>

#include "tools/convert/bake.hpp"

// What no converted map keeps as its source had it.
namespace tilereel {

/// Whether this key of a map or a tileset only records the file's version or a setting of Tiled's
/// editor, so that a game loses nothing without it.
[[nodiscard]] bool serves_only_tiled(std::string_view key) noexcept;

/// A sidecar names tiles by their place on the source's sheets, so it is of no use on new ones.
void warn_of_lost_clips(Map& repacked, const std::vector<PlayableClip>& clips);

/// If `source` was read from TMX: names its comments, and the attributes that the model lacks.
void warn_of_unsaved_xml(const Map& source, Map& result);

/// If `source` is a clip map: names the properties for whose values Tiled has no type.
void warn_of_untyped_properties(const Map& source, Map& result);

}  // namespace tilereel
