#pragma once

#include <filesystem>
#include <string>

#include "io/files/loading.hpp"
#include "tilereel/map.hpp"

namespace tilereel {

/// Told from the root's keys alone.
[[nodiscard]] FileKind kind_of(const Value& root);
/// "a clip map", "an editor state".
[[nodiscard]] std::string describe(FileKind kind);

/// As load_map().
[[nodiscard]] Map load_map_sharing(const std::filesystem::path& file, const LoadOptions& options,
                                   SharedFiles& shared);

/// The map in `text`, less its sources and warnings, which are in `loading`. Throws Error.
[[nodiscard]] Map read_map(std::string text, const std::filesystem::path& file, Loading& loading);
/// The same for a TSX or TSJ file. A missing image is an error if it is `fatal`.
[[nodiscard]] Tileset read_tileset_document(std::string text, const std::filesystem::path& file,
                                            Loading& loading, bool fatal = false);

}  // namespace tilereel
