#pragma once

#include <string>
#include <utility>

#include "runtime/scene/borrowed_map.hpp"
#include "runtime/scene/scene_state.hpp"
#include "tools/convert/growth.hpp"
#include "tools/godot/grid.hpp"
#include "tools/warn.hpp"

namespace tilereel::godot {

/// One map on its way to becoming a Godot scene. Its pictures and tracks come from the same bound
/// scene that `render` draws, so the conversion has no drawing rules of its own.
struct Level {
    /// `map` must outlive the level.
    Level(std::string map_name, const Map& map, const ClipSet& clips, const ClipMapParts& parts)
        : name(std::move(map_name)),
          scene(borrowed(map), clips, {.parts = parts}),
          grid(grid_of(scene.map, scene.layout)),
          budget(map) {}

    /// Warns once of something that Godot will not get. `hint` says what to do about it.
    void warn(std::string message, std::string hint) {
        warn_once(warnings, scene.map.file, "not-in-godot", std::move(message), std::move(hint));
    }

    std::string name;  ///< The stem of its file.
    SceneState scene;
    Grid grid;
    PixelBudget budget;
    Diagnostics warnings;
};

}  // namespace tilereel::godot
