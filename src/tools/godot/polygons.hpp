#pragma once

#include <vector>

#include "tilereel/shape.hpp"

namespace tilereel::godot {

using Polygon = std::vector<Vec2>;

/// Polygons that cover a shape, and that Godot's physics accepts: each has an area and runs
/// clockwise, and none crosses or touches itself. A line becomes one pixel wide. A point gives
/// none.
[[nodiscard]] std::vector<Polygon> solid_polygons(const Shape& shape);

}  // namespace tilereel::godot
