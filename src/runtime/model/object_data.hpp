#pragma once

#include <vector>

#include "tilereel/objects.hpp"

namespace tilereel {

/// Relative to the object's position, in the map's own pixels, before its rotation. A tile object
/// is a rectangle here, as if it were aligned by its top left.
[[nodiscard]] Shape own_shape(const MapObject& object);

/// What was drawn in the collision editor. A value of the wrong type reads as its default.
[[nodiscard]] std::vector<MapObject> collision_objects(const Tile& tile);

}  // namespace tilereel
