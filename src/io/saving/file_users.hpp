#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "tilereel/map.hpp"

namespace tilereel {

/// A file that a save could replace or delete.
struct OldFile {
    std::filesystem::path file;
    /// Whether it goes unless something needs it. If so, what it needs itself counts only then.
    bool is_disposable = false;
    /// A document that needs it, or the project's folder if that could not be searched. Empty if
    /// there is none.
    std::filesystem::path user{};
};

struct UserSearch {
    std::filesystem::path project;
    std::filesystem::path folder;  ///< Of the save. It is searched even if the project hides it.
    FileSource files;
    /// Whether a document's needs no longer count, since the save rewrites it.
    std::function<bool(const std::filesystem::path&)> is_rewritten;
    const Map* new_map = nullptr;  ///< Its needs count, as those of `new_map_file`.
    std::filesystem::path new_map_file{};
};

/// Sets each file's user. A sheet is needed by the maps, tilesets, editor states and sidecars that
/// refer to it. A sidecar is needed by whatever needs its sheets among `old`, and by the maps near
/// it that ask for one of its clips. A map is needed by the doors and generator configs beside it
/// that name it. A document that cannot be read needs what its text names, since it may be mended.
void find_users(std::vector<OldFile>& old, const UserSearch& search);

}  // namespace tilereel
