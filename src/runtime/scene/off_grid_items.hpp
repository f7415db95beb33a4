#pragma once

#include <optional>

#include "runtime/scene/scene_state.hpp"

// Binds what is drawn at a position in pixels. Each item counts as one use of its bound tile.
namespace tilereel {

/// The `part` of a sheet, stretched over `area`, which is given in unscaled pixels. It plays the
/// sheet's timeline. Unset if nothing would show. `sheet` must outlive the scene.
[[nodiscard]] std::optional<OffGridItem> picture_item(SceneState& scene, std::size_t layer,
                                                      const Sheet& sheet, const Rect& part,
                                                      const Rect& area, double opacity = 1,
                                                      bool is_passing = false);

/// Unset if the object is hidden, or has no tile. `is_edited` says that a game made or changed it.
[[nodiscard]] std::optional<OffGridItem> object_item(SceneState& scene, ObjectPlace place,
                                                     const MapObject& object,
                                                     bool is_edited = false);

}  // namespace tilereel
