#pragma once

#include <filesystem>
#include <functional>
#include <vector>

namespace tilereel {

/// The folder of the project that `folder` belongs to: the nearest checkout or Godot project around
/// it. Failing that, it is the highest folder that joins `folder` to the current one or to one of
/// `related`, and at least its parent. It never reaches up to a home folder, or the like.
[[nodiscard]] std::filesystem::path project_around(
    const std::filesystem::path& folder, const std::vector<std::filesystem::path>& related);

/// As walk_folder(), but passes over the folders of compilers and package managers too. Of a home
/// folder or the like, only the files directly in it are visited.
void walk_project(const std::filesystem::path& project,
                  const std::function<void(const std::filesystem::path&, bool)>& visit);

}  // namespace tilereel
