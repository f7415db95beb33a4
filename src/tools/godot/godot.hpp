#pragma once

#include <filesystem>
#include <vector>

#include "io/files/output_set.hpp"
#include "tilereel/scene.hpp"
#include "tilereel/tiled_world.hpp"

// Converts maps to scenes of Godot 4. docs/guides/use-godot.md says what each part becomes.
namespace tilereel::godot {

/// A map, and the .tscn file that it becomes.
struct SceneFile {
    const Map* map;
    std::filesystem::path file;
};

struct SceneSettings {
    const ClipSet& clips;
    ClipMapParts parts{};
    /// The maps were generated together. Scenes that an earlier world had and this one lacks go.
    bool is_world = false;
};

/// Adds the scenes, and beside the first the TileSet, the sheets and the script that they share.
/// The warnings go to those of `set`. Throws Error.
void add_scenes(OutputSet& set, const std::vector<SceneFile>& scenes, const SceneSettings& options);

/// The text of the scene `file`, which has an instance of each scene of `world` at its position.
/// Those scenes lie beside it.
[[nodiscard]] std::string world_scene_text(const TiledWorld& world,
                                           const std::filesystem::path& file);

}  // namespace tilereel::godot
