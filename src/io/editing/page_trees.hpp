#pragma once

#include <vector>

#include "tilereel/renderer.hpp"

// What the editor's page plays, with every rule already applied.
namespace tilereel {

/// [{name, frames: [[sheet, variant, milliseconds], ...]}], each clip in its playing order.
[[nodiscard]] Value playing_clips_tree(const std::vector<TileAnimClip>& clips);
/// {width, height, sprites, tracks, figures} of `map`, for which `renderer` was made. Throws Error
/// if that is too much for a page.
[[nodiscard]] Value scene_tree(const Map& map, TileLayerRenderer& renderer);

}  // namespace tilereel
