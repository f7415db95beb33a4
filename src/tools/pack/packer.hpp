#pragma once

#include "tilereel/transform.hpp"

namespace tilereel {

/// Replaces the tilesets from index `first` on with sheets of the tiles that the map uses, and
/// rewrites whatever refers to them. Lengths in the layers are not scaled. Returns the number of
/// tiles packed.
std::int64_t pack_tilesets(Map& map, const OptimizeOptions& options, int first = 0);

/// Enlarges everything but the tilesets that is measured in pixels.
void scale_layers(Map& map, Vec2 factor);
/// The same for the objects in a tile's "objectgroup".
void scale_shapes(Value& object_group, Vec2 factor);

}  // namespace tilereel
