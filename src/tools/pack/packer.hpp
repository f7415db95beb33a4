#pragma once

#include "tilereel/transform.hpp"

namespace tilereel {

/// What becomes of an animation whose frames are not all the size of its tile.
enum class UnlikeFrames : std::uint8_t {
    keep,     ///< It goes into a collection of images.
    stretch,  ///< For whoever takes only sheets. It gives a warning.
};

/// Replaces the tilesets from index `first` on with sheets of the tiles that the map uses, and
/// rewrites whatever refers to them. Lengths in the layers are not scaled. Returns the number of
/// tiles packed.
std::int64_t pack_tilesets(Map& map, const OptimizeOptions& options, int first = 0,
                           UnlikeFrames unlike = UnlikeFrames::stretch);

/// Enlarges everything but the tilesets that is measured in pixels.
void scale_layers(Map& map, Vec2 factor);
/// The same by a whole number. A staggered grid keeps its spacing, even if its cells cannot then be
/// exactly that much larger.
void enlarge_layers(Map& map, int scale);
/// scale_layers() for the objects in a tile's "objectgroup".
void scale_shapes(Value& object_group, Vec2 factor);

}  // namespace tilereel
