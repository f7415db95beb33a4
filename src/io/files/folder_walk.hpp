#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "tilereel/files.hpp"

namespace tilereel {

/// Calls visit(file, is_link) for each file at any depth under a folder. What is hidden,
/// `node_modules` and links to folders are passed over. Throws Error if the folder cannot be read,
/// or holds too much. It also passes over each folder for which enters(folder) is false.
void walk_folder(const std::filesystem::path& folder,
                 const std::function<void(const std::filesystem::path&, bool)>& visit,
                 const FileSource& files = {},
                 const std::function<bool(const std::filesystem::path&)>& enters = {});

/// Changes when the file is written. Empty if there is no such file.
[[nodiscard]] std::string stamp_of(const std::filesystem::path& file);

}  // namespace tilereel
