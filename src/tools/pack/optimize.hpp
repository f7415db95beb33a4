#pragma once

#include "tools/pack/packer.hpp"

namespace tilereel {

/// A new map must not replace the one that it came from, and Phaser animates only with a version.
[[nodiscard]] Map released(Map map);

/// Scales the map and packs every tileset. See pack_tilesets().
std::int64_t pack_everything(Map& map, const OptimizeOptions& options,
                             UnlikeFrames unlike = UnlikeFrames::stretch,
                             std::span<TileRef> clip_frames = {});

/// optimize(), which keeps unlike frames, with that choice left open.
[[nodiscard]] Optimized pack_map(const Map& map, const OptimizeOptions& options,
                                 const ClipSet& clips, UnlikeFrames unlike);

}  // namespace tilereel
