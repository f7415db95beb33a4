#pragma once

#include "io/files/output_set.hpp"
#include "tilereel/world.hpp"

namespace tilereel {

/// Adds a world's maps and sheets to `set`, as Outputs::add_world() does. An existing `file` is
/// protected like the other maps' files, unless the user named it.
std::vector<std::filesystem::path> add_world_files(OutputSet& set, const World& world,
                                                   const std::filesystem::path& file,
                                                   bool is_named);

/// Adds a world to `set` as Godot scenes that share one TileSet. The user has named `file`.
std::vector<std::filesystem::path> add_world_scenes(OutputSet& set, const World& world,
                                                    const std::filesystem::path& file);

}  // namespace tilereel
