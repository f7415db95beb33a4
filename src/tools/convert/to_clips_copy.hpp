#pragma once

#include <string>

#include "tilereel/transform.hpp"

namespace tilereel {

/// Copies a clip map unchanged. Its sidecar gets the clips that the map names, and the other clips
/// of their files that fit its sheets. A sheet whose file name the clips could confuse with
/// another's is copied, under `name`.
[[nodiscard]] ClipMapFiles copy_clip_map(const Map& map, const std::string& name,
                                         const ClipSet& clips);

/// Makes the sidecar's frames name their sheets by file name alone, since a map's paths change with
/// its folder. A sheet that they could then not tell from another is copied, under `name`.
void name_sheets_by_file(ClipMapFiles& files, const std::string& name);

}  // namespace tilereel
