#pragma once

#include <vector>

#include "tools/godot/level.hpp"
#include "tools/godot/polygons.hpp"

namespace tilereel::godot {

/// The colliders that a tile has at time 0, if it is laid out by `style`. Godot keeps those for
/// good, so it warns if a later frame has others.
[[nodiscard]] std::vector<Collider> colliders_at_start(Level& level, const Track& track,
                                                       const SpriteStyle& style);

/// The property "colliders", which lists them with their names, classes and properties. Empty if
/// none has any of those, and none is a point.
[[nodiscard]] Properties description_of(const std::vector<Collider>& colliders);

}  // namespace tilereel::godot
