#pragma once

#include "tools/pack/packer.hpp"

namespace tilereel {

/// Prepares a new map for saving. It no longer names its source's file, so it cannot replace that.
/// It also gets a format version, without which Phaser does not animate.
[[nodiscard]] Map released(Map map);

/// Scales the map and packs every tileset. See pack_tilesets().
std::int64_t pack_everything(Map& map, const OptimizeOptions& options,
                             UnlikeFrames unlike = UnlikeFrames::stretch,
                             std::span<TileRef> clip_frames = {});

/// Like optimize(), but the caller chooses what becomes of frames that differ in size.
[[nodiscard]] Optimized pack_map(const Map& map, const OptimizeOptions& options,
                                 const ClipSet& clips, UnlikeFrames unlike);

}  // namespace tilereel
