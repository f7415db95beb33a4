#pragma once

#include "io/files/output_set.hpp"
#include "tilereel/world.hpp"

namespace tilereel {

/// As Outputs::add_world(). Unless the user named `file`, it is spared as the other maps are.
std::vector<std::filesystem::path> add_world_files(OutputSet& set, const World& world,
                                                   const std::filesystem::path& file,
                                                   bool is_named);

/// The same, as scenes for Godot that share one TileSet. The user has named `file`.
std::vector<std::filesystem::path> add_world_scenes(OutputSet& set, const World& world,
                                                    const std::filesystem::path& file);

}  // namespace tilereel
