#pragma once

#include <optional>

#include "runtime/scene/scene_state.hpp"

// Binds what is drawn at a position in pixels. Each item counts as one use of its bound tile.
namespace tilereel {

/// A picture that is stretched over `area`, given in unscaled pixels. Unset if nothing would show.
[[nodiscard]] std::optional<OffGridItem> picture_item(SceneState& scene, std::size_t layer,
                                                      const TilePicture& picture, const Rect& area,
                                                      double opacity = 1, bool is_passing = false);

/// Unset if the object is hidden, or has no tile. `is_edited` says that a game made or changed it.
[[nodiscard]] std::optional<OffGridItem> object_item(SceneState& scene, ObjectPlace place,
                                                     const MapObject& object,
                                                     bool is_edited = false);

}  // namespace tilereel
