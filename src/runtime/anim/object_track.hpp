#pragma once

#include <vector>

#include "runtime/anim/track.hpp"

// What a clip map's object shows. It is a rectangle cut from a sheet, whatever the size of the
// tiles.
namespace tilereel {

/// Its `area`, in unscaled pixels.
[[nodiscard]] Rect stated_area(const MapObject& object) noexcept;

/// The whole sheet if the object is as large as that, or else the part at its variant's corner.
[[nodiscard]] TilePicture still_picture(const MapObject& object, const TileCatalog& catalog);

/// It has no sequence if the object has no animation, or if not one frame fits on the sheet. Its
/// base, which stands in for frames beyond the sheet, is frame 0.
[[nodiscard]] Track object_track(const MapObject& object, const TileCatalog& catalog);

/// Its animation's frames in playing order. One beyond the sheet has a size, but no image.
[[nodiscard]] std::vector<TilePicture> frame_pictures(const MapObject& object,
                                                      const TileCatalog& catalog);

/// The cell whose phase the object takes.
[[nodiscard]] Point phase_cell(const MapObject& object, Size tile_size);

}  // namespace tilereel
