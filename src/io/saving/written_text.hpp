#pragma once

#include <filesystem>
#include <string>

#include "io/files/output_set.hpp"

// The text of each kind of document, as it is saved as `file`. Each function reads its text back,
// and throws Error if that fails. Warnings go to the set.
namespace tilereel {

/// Every sheet that is not embedded must have its file by now.
[[nodiscard]] std::string map_text(OutputSet& set, const Map& map,
                                   const std::filesystem::path& file);
[[nodiscard]] std::string tileset_text(OutputSet& set, const Tileset& tileset,
                                       const std::filesystem::path& file);
/// Refuses a document with a clip that is over the limit.
[[nodiscard]] std::string sidecar_text(const Value& document, const std::filesystem::path& file);
[[nodiscard]] std::string json_text(const Value& document, const std::filesystem::path& file);

}  // namespace tilereel
