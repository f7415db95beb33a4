#pragma once

#include <vector>

#include "tilereel/scene.hpp"

// What the editor's page plays, with every rule already applied.
namespace tilereel {

/// For each clip of a sidecar from editable_tree(), on sheets of these names: {track: [[sheet,
/// variant, milliseconds], ...], frames: [{sheet, fault}], loop, mode, direction, isHidden}. A
/// sheet is an index, or null.
[[nodiscard]] Value playing_clips_tree(const Value& sidecar,
                                       const std::vector<std::string>& sheets);
/// {width, height, sprites, tracks, figures} of `map`, for which `renderer` was made. Throws Error
/// if that is too much for a page.
[[nodiscard]] Value scene_tree(const Scene& scene);

}  // namespace tilereel
