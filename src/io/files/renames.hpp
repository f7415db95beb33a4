#pragma once

#include <filesystem>
#include <vector>

#include "io/files/leftovers.hpp"

namespace tilereel {

struct Rename {
    std::filesystem::path from;  ///< Empty deletes `to`.
    std::filesystem::path to;
};

/// Does the renames in order. If one fails, it restores the files that it has replaced, and throws
/// Error.
void rename_together(const std::vector<Rename>& renames);

}  // namespace tilereel
