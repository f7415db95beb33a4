#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "tilereel/files.hpp"

namespace tilereel {

struct ListedFile {
    /// What it is meant to be, even if it is broken. Unknown for another program's JSON or XML.
    FileKind kind = FileKind::unknown;
    std::string stamp;  ///< See stamp_of().
    friend bool operator==(const ListedFile&, const ListedFile&) = default;
};

using Listing = std::map<std::filesystem::path, ListedFile>;

/// The files under a folder that may be Tilereel's, and that `files` allows. Those that
/// have not changed since `earlier` are not read again. Throws Error as walk_folder() does.
[[nodiscard]] Listing list_folder(const std::filesystem::path& folder, const FileSource& files,
                                  const Listing& earlier = {});

[[nodiscard]] constexpr bool is_map(FileKind kind) noexcept {
    return kind == FileKind::clip_map || kind == FileKind::tiled_map;
}

[[nodiscard]] bool is_image_name(const std::filesystem::path& file);

}  // namespace tilereel
