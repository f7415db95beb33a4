#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "tilereel/clip.hpp"
#include "tilereel/files.hpp"
#include "tilereel/transform.hpp"

// Finding what is wrong with files, as `tilereel check` does. These functions do not throw Error:
// they list it as a diagnostic whose severity is `error`.
namespace tilereel {

/// Loads and uses a file of any kind that Tilereel reads, and returns what is wrong with it. An
/// error comes last. If the file is a map, it is checked with `clips`.
[[nodiscard]] Diagnostics check_file(const std::filesystem::path& file,
                                     const ClipOptions& clips = {}, const FileSource& files = {});

struct FolderCheckOptions {
    /// The clips for every map. A folder in `tile_clips` stands for the sidecars in it.
    ClipOptions clips{};
    bool nearby_sidecars = true;  ///< Whether each map also gets the sidecars of sidecars_near().
    /// Called on the calling thread with the share of the work that is done, from 0 to 1.
    std::function<void(double)> progress{};
    ClipMapParts parts{};  ///< The parts of a clip map to check, besides its tile layers.
    /// If set, every map is checked with these clips, and no sidecar is read for it.
    std::optional<ClipSet> loaded_clips{};
    std::optional<std::filesystem::path> project{};  ///< See LoadOptions::project.
};

/// The result of check_folder() or check_paths().
struct FolderCheck {
    std::size_t files = 0;      ///< The number of files that were checked.
    Diagnostics diagnostics{};  ///< Each fault is listed once, however many files it affects.
};

/// Checks each file that Tilereel reads, at any depth under a folder on the disk. It skips other
/// programs' files, hidden files and folders, `node_modules`, and links to folders.
[[nodiscard]] FolderCheck check_folder(const std::filesystem::path& folder,
                                       const FolderCheckOptions& options = {});

/// Checks each path as a folder or as a file, whichever it is. A file that is reached twice counts
/// once. A fault that affects several files is listed once, at its highest severity.
[[nodiscard]] FolderCheck check_paths(const std::vector<std::filesystem::path>& paths,
                                      const FolderCheckOptions& options = {},
                                      const FileSource& files = {});

}  // namespace tilereel
