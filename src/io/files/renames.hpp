#pragma once

#include <filesystem>
#include <vector>

#include "io/files/leftovers.hpp"

namespace tilereel {

struct Rename {
    std::filesystem::path from;  ///< Empty deletes `to`.
    std::filesystem::path to;
};

/// Does all of them, in order. If one fails, it puts back what it has replaced, and throws Error.
void rename_together(const std::vector<Rename>& renames);

}  // namespace tilereel
