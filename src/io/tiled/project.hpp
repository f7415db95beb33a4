#pragma once

#include <filesystem>
#include <string>

#include "io/files/loading.hpp"

namespace tilereel {

/// Whether a file's name is that of a Tiled project.
[[nodiscard]] bool is_project_name(const std::filesystem::path& file);

/// Reads the project in `text`, which is the content of `file`. Throws Error.
[[nodiscard]] TiledProject read_project(std::string text, const std::filesystem::path& file);

/// Finds and loads the project that LoadOptions::project asks for, and gives a Tiled map the
/// defaults of its classes. Throws Error for a project that cannot be read, unless it was only
/// found by searching and the map has no use for it.
void apply_project(Map& map, Loading& loading);

}  // namespace tilereel
