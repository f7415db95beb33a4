#pragma once

#include <filesystem>

#include "io/json/fields.hpp"
#include "tilereel/files.hpp"

namespace tilereel {

/// The sheet of one tileset of an editor state that lies in `folder`: the stored path if there is
/// a file, and otherwise a file beside the state with one of the tileset's names.
[[nodiscard]] std::filesystem::path find_state_sheet(const Node& tileset,
                                                     const std::filesystem::path& folder,
                                                     const FileSource& files = {});

}  // namespace tilereel
