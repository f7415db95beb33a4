#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tilereel/map.hpp"

namespace tilereel {

/// What a document needs from other files.
struct References {
    FileKind kind = FileKind::unknown;
    std::vector<std::filesystem::path> sheets{};
    std::vector<std::string> sheet_paths{};  ///< By which clip frames know its tilesets.
    std::set<std::string> texts{};  ///< Of its tiles' and cells' properties, clips' names included.
    std::set<std::string> maps{};   ///< The stems of those that its doors or settings name.
};

[[nodiscard]] References references_in(const Map& map);
/// Whether the file's extension is that of a document which can refer to other files.
[[nodiscard]] bool may_have_references(const std::filesystem::path& file);
/// What the document in `file` refers to. Unset if it cannot be read, and empty for another
/// program's file.
[[nodiscard]] std::optional<References> references_of(const std::filesystem::path& file,
                                                      const FileSource& files);

}  // namespace tilereel
