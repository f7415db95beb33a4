#pragma once

#include <string>

#include "tilereel/clip.hpp"

namespace tilereel {

/// Reads a sidecar that is already parsed.
[[nodiscard]] TileAnimFile read_sidecar(const Value& root, const std::filesystem::path& file);
[[nodiscard]] Value sidecar_tree(const TileAnimFile& content);

/// The sidecars beside a map, then those in tileanims/ and animations/ there and one level up.
[[nodiscard]] std::vector<std::filesystem::path> sidecars_near(const std::filesystem::path& map);

}  // namespace tilereel
