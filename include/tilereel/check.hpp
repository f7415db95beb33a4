#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <vector>

#include "tilereel/clip.hpp"
#include "tilereel/files.hpp"
#include "tilereel/transform.hpp"

namespace tilereel {

/// What is wrong with a file of any kind that Tilereel reads, found by using it as its readers
/// would. `clips` are those of a map. An Error is not thrown, but listed last.
[[nodiscard]] Diagnostics check_file(const std::filesystem::path& file,
                                     const ClipOptions& clips = {}, const FileSource& files = {});

struct FolderCheckOptions {
    ClipOptions clips{};          ///< For every map. A folder in `tile_clips` means its sidecars.
    bool nearby_sidecars = true;  ///< Each map also gets those of sidecars_near().
    /// Gets the share that is done, from 0 to 1, on the calling thread.
    std::function<void(double)> progress{};
    ClipMapParts parts{};  ///< What is checked of a clip map beside its tiles.
};

struct FolderCheck {
    std::size_t files = 0;      ///< How many were checked.
    Diagnostics diagnostics{};  ///< Each fault once, however many files meet it.
};

/// Checks each file that Tilereel reads, at any depth under a folder on the disk. Other programs'
/// files, what is hidden, `node_modules` and links to folders are passed over. An Error is not
/// thrown, but listed.
[[nodiscard]] FolderCheck check_folder(const std::filesystem::path& folder,
                                       const FolderCheckOptions& options = {});

/// Checks each path as a folder or as a file, whichever it is. A file that is reached twice counts
/// once. A fault that several files meet is listed once, at its highest severity.
[[nodiscard]] FolderCheck check_paths(const std::vector<std::filesystem::path>& paths,
                                      const FolderCheckOptions& options = {},
                                      const FileSource& files = {});

}  // namespace tilereel
