#pragma once

#include "tilereel/map.hpp"

namespace tilereel {

/// Baking turns a clip map's images into tile objects, which Phaser does not draw. This paints the
/// visible ones into image layers of `baked`, which can be cut into tiles. Objects stay where that
/// would take too many layers or pixels.
void restore_image_layers(Map& baked, const Map& clip_map);

}  // namespace tilereel
