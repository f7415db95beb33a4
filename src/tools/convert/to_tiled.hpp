#pragma once

#include "tilereel/transform.hpp"

namespace tilereel {

/// Like convert_to_tiled(), but also returns a sidecar. Unless the map is for Phaser, the sidecar
/// has the tags of the sheets whose tiles were packed, so that a game can trigger them.
[[nodiscard]] ClipMapFiles convert_to_tiled_files(const Map& map, const ClipSet& clips,
                                                  const ConvertOptions& options);

}  // namespace tilereel
