#pragma once

#include "mapgen/generate/elements.hpp"
#include "mapgen/generate/grid.hpp"

namespace tilereel::generator {

/// Whether a part rises from the ground, so that it can hide a player. Any other lies flat.
[[nodiscard]] bool stands(const Element::Part& part);

/// For each cell of the element's box that a standing part has, the rows from it down to its foot.
///
/// A wall's foot is the lowest of the walls straight below it. Any other cell, such as one of a
/// crown, shares the foot of the wall that it rests on, or else of the nearest cell that has one.
/// So each piece of furniture in one large element has a foot of its own.
[[nodiscard]] Grid<Coord> heights_above_feet(const Element& element);

}  // namespace tilereel::generator
