#pragma once

#include "support/made_maps.hpp"

namespace tilereel::test {

/// A wang set that has a tile for each of the 16 shapes that two colours give four corners or four
/// edges. Bit n of a tile's id says that its nth part, clockwise, is "water". The others are
/// "grass", or empty if `has_grass` is false.
WangSet sixteen_shapes(WangType type, bool has_grass = true);
/// Rules for a patch of 3 x 3 tiles from `first` on, in a sheet that is four tiles wide.
AutotileGroup nine_slice_group(const std::string& name, int tileset, TileId first);

/// A Tiled map or a clip map, with terrains, an object layer and the clip "flash".
ClipScene random_game_map(Random& random);
/// Makes one edit of any kind to the scene or to the playback, at the time `now`.
void edit_at_random(Random& random, Scene& scene, Playback& playback, Milliseconds now);

}  // namespace tilereel::test
