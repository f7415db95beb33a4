#pragma once

#include <functional>

#include "mapgen/generate/materials.hpp"

// The edge tiles around a floor. Each is chosen by which corners of its cell touch the floor, so
// neighbours always agree.
namespace tilereel::generator {

/// Inner walls hang this far down over the floor, and outer walls this far below the rock.
inline constexpr Coord wall_height = 2;

/// The corners of a cell that touch a cell of `floor`.
[[nodiscard]] unsigned touched_corners(const Mask& floor, Point at) noexcept;

/// Adds to `floor` the cells that no ring piece fits, where `may_fill` allows. Cells that are added
/// are joined to the floor by a side.
void close_gaps(Mask& floor, const std::function<bool(Point)>& may_fill);

}  // namespace tilereel::generator
