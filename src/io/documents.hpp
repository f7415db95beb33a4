#pragma once

#include <filesystem>
#include <string>

#include "io/files/loading.hpp"
#include "tilereel/map.hpp"

namespace tilereel {

/// The kind of a parsed document, told from its root's keys alone.
[[nodiscard]] FileKind kind_of(const Value& root);
/// Names a kind for a message, as in "a clip map" or "an editor state".
[[nodiscard]] std::string describe(FileKind kind);

/// Like load_map(), but reuses the sheets and projects that earlier loads left in `shared`.
[[nodiscard]] Map load_map_sharing(const std::filesystem::path& file, const LoadOptions& options,
                                   SharedFiles& shared);

/// Reads the map in `text`. Its sources and warnings go to `loading`, not to the map. Throws Error.
[[nodiscard]] Map read_map(std::string text, const std::filesystem::path& file, Loading& loading);
/// Like read_map(), for a TSX or TSJ file. A missing image is an error if `fatal` is set.
[[nodiscard]] Tileset read_tileset_document(std::string text, const std::filesystem::path& file,
                                            Loading& loading, bool fatal = false);

}  // namespace tilereel
