#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>

#include "tilereel/clip.hpp"
#include "tilereel/files.hpp"

namespace tilereel {

/// What is wrong with a file of any kind that Tilereel reads, found by using it as its readers
/// would. `clips` are those of a map. An Error is not thrown, but listed last.
[[nodiscard]] Diagnostics check_file(const std::filesystem::path& file,
                                     const ClipOptions& clips = {}, const FileSource& files = {});

struct FolderCheckOptions {
    ClipOptions clips{};          ///< For every map.
    bool nearby_sidecars = true;  ///< Each map also gets those of sidecars_near().
    /// Gets the share that is done, from 0 to 1, on the calling thread.
    std::function<void(double)> progress{};
};

struct FolderCheck {
    std::size_t files = 0;      ///< How many were checked.
    Diagnostics diagnostics{};  ///< Each once, however many maps share its file.
};

/// Checks each file that Tilereel reads, at any depth under a folder on the disk. Other programs'
/// files, what is hidden, `node_modules` and links to folders are passed over. An Error is not
/// thrown, but listed.
[[nodiscard]] FolderCheck check_folder(const std::filesystem::path& folder,
                                       const FolderCheckOptions& options = {});

}  // namespace tilereel
