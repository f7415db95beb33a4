#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "check/marks.hpp"

namespace tilereel {

/// Work that is not saved yet, and the files as they will be once it is. Paths are real ones.
struct Drafts {
    std::map<std::filesystem::path, std::string> texts{};  ///< Of the edited documents.
    MarksByFile marks{};

    /// The disk's files, with the texts in place. The drafts must outlive it.
    [[nodiscard]] FileSource over(const FileSource& disk) const;
    /// What sidecars_near() will give for a map.
    [[nodiscard]] std::vector<std::filesystem::path> sidecars_of(const std::filesystem::path& map,
                                                                 const FileSource& disk) const;
    /// The map with the texts and then the marks in place. Throws Error.
    [[nodiscard]] Map load(const std::filesystem::path& map, const LoadOptions& options) const;
};

/// Where a map's new clips belong, given its sidecars: the one named after it, or else the first.
/// With none, it is a new one that commands will find.
[[nodiscard]] std::filesystem::path home_sidecar_of(
    const std::filesystem::path& map, const std::vector<std::filesystem::path>& sidecars);

}  // namespace tilereel
