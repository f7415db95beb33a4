#pragma once

#include "tilereel/pipeline.hpp"
#include "tilereel/transform.hpp"

// Where the command and the Python module put results that are more than one file.
namespace tilereel {

/// Writes the map, its new sheets and any sidecar together, and lists them. The map's warnings, and
/// those of saving, are added to `warnings`.
std::vector<std::filesystem::path> save_converted(const ClipMapFiles& files,
                                                  const std::filesystem::path& map_file,
                                                  Diagnostics& warnings);

/// Writes a merged state and its sheet into `folder`, but never over its source. Returns its file.
std::filesystem::path save_merged(const EditorState& merged, const std::filesystem::path& folder);

}  // namespace tilereel
