#pragma once

#include <span>

#include "runtime/model/map_queries.hpp"
#include "tilereel/transform.hpp"

namespace tilereel {

/// What becomes of an animation whose frames are not all the size of its tile.
enum class UnlikeFrames : std::uint8_t {
    keep,     ///< The animation goes into an image collection.
    stretch,  ///< Frames are stretched, with a warning, for engines that take only sheets.
};

/// Replaces the tilesets from index `first` on with sheets of the tiles that the map uses, and
/// rewrites whatever refers to them. The scale enlarges only the tiles' pictures. Returns the
/// number of tiles packed.
///
/// `clip_frames` are packed too, and each is changed to its new place. One with a negative tileset
/// is left alone.
std::int64_t pack_tilesets(Map& map, const OptimizeOptions& options, int first = 0,
                           UnlikeFrames unlike = UnlikeFrames::stretch,
                           std::span<TileRef> clip_frames = {});

/// Enlarges everything that is measured in pixels, except the tiles' pictures. A staggered grid
/// keeps its spacing, even if its cells cannot then be exactly that much larger.
void enlarge_lengths(Map& map, int scale);

}  // namespace tilereel
