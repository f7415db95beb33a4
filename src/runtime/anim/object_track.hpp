#pragma once

#include <vector>

#include "runtime/anim/track.hpp"

// What a clip map's object shows. It is a rectangle cut from a sheet, whatever the size of the
// tiles.
namespace tilereel {

/// The object's `area`, in unscaled pixels.
[[nodiscard]] Rect stated_area(const MapObject& object) noexcept;

/// An object's picture: the whole sheet if it is as large, or else the part at its variant's
/// corner.
[[nodiscard]] TilePicture still_picture(const MapObject& object, const TileCatalog& catalog);

/// An object's track. It has no sequence if the object has no animation, or if no frame fits on the
/// sheet. Its base is frame 0, which is shown in place of frames beyond the sheet.
[[nodiscard]] Track object_track(const MapObject& object, const TileCatalog& catalog);

/// The frames of an object's animation, in playing order. One beyond the sheet has a size, but no
/// image.
[[nodiscard]] std::vector<TilePicture> frame_pictures(const MapObject& object,
                                                      const TileCatalog& catalog);

/// The cell whose phase the object takes.
[[nodiscard]] Point phase_cell(const MapObject& object, Size tile_size);

/// The animation that a tileset, which may be null, gives its objects. Unlike cells, they never
/// stride backwards.
[[nodiscard]] std::optional<ObjectAnimation> inherited_animation(const Tileset* tileset);

}  // namespace tilereel
