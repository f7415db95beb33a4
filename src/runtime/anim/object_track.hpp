#pragma once

#include "runtime/anim/track.hpp"

// What a clip map's object shows. It is a rectangle cut from a sheet, whatever the size of the
// tiles.
namespace tilereel {

/// The whole sheet if the object is as large as that, or else the part at its variant's corner.
[[nodiscard]] TilePicture still_picture(const MapObject& object, const TileCatalog& catalog);

/// It has no sequence if the object has no animation, or if not one frame fits on the sheet. Its
/// base, which stands in for frames beyond the sheet, is frame 0.
[[nodiscard]] Track object_track(const MapObject& object, const TileCatalog& catalog);

/// The cell whose phase the object takes.
[[nodiscard]] Point phase_cell(const MapObject& object, Size tile_size);

}  // namespace tilereel
