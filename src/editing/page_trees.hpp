#pragma once

#include <cstdint>
#include <vector>

#include "editing/animation_blocks.hpp"
#include "runtime/anim/timeline.hpp"
#include "tilereel/scene.hpp"

// What the editor's page plays, with every rule already applied.
namespace tilereel {

/// {frames, starts, period}: the table from which a preview plays. Step n of `timeline` shows the
/// frame that the page lists as `frames[n]`. One that does not loop rests, and then plays again.
[[nodiscard]] Value timing_tree(const Timeline& timeline, const std::vector<std::int64_t>& frames);
/// The same, for frames that play in the order in which they are listed.
[[nodiscard]] Value timing_tree(const Timeline& timeline);
/// What find_blocks() gives, as lists of tiles.
[[nodiscard]] Value blocks_tree(const std::vector<Tileset>& tilesets, int index,
                                const std::vector<MovingTile>& moving);

/// For each clip of a sidecar from editable_tree(), on sheets of these names: {timing, frames:
/// [{sheet, fault}], loop, mode, direction, isHidden}. A sheet is an index, or null.
[[nodiscard]] Value playing_clips_tree(const Value& sidecar,
                                       const std::vector<std::string>& sheets);

/// For each tileset of a scene: {animations: [{tile, frames, timing, clip}], blocks}. `frames` is
/// the tile's Tiled animation, as animation_value() gives it, and `clip` the name that it asks for.
[[nodiscard]] Value::Array moving_tiles_trees(const Scene& scene);

}  // namespace tilereel
