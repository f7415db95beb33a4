#pragma once

#include "tools/pack/packer.hpp"

namespace tilereel {

/// A new map must not replace the one that it came from, and Phaser animates only with a version.
[[nodiscard]] Map released(Map map);

/// Scales the layers and packs every tileset. Returns the number of tiles packed.
std::int64_t pack_everything(Map& map, const OptimizeOptions& options,
                             UnlikeFrames unlike = UnlikeFrames::stretch);

/// optimize(), which keeps unlike frames, with that choice left open.
[[nodiscard]] Optimized pack_map(const Map& map, const OptimizeOptions& options,
                                 const ClipOptions& clips, UnlikeFrames unlike);

}  // namespace tilereel
