#pragma once

#include <array>
#include <string>

#include "tilereel/clip.hpp"

namespace tilereel {

/// Reads a sidecar that is already parsed.
[[nodiscard]] TileAnimFile read_sidecar(const Value& root, const std::filesystem::path& file);
/// Why a frame cannot be played; empty if it can.
[[nodiscard]] std::string frame_fault(const Value& frame);

/// Where a map's sidecars are sought, from its folder, in order.
inline constexpr std::array sidecar_places{"", "tileanims", "animations", "../tileanims",
                                           "../animations"};
inline constexpr std::string_view sidecar_extension = ".tanim.json";
/// Whether a file's name, in any letter case, ends as a sidecar's does.
[[nodiscard]] bool is_sidecar_name(const std::filesystem::path& file);

/// The paths, with each folder among them replaced by the sidecars in it.
[[nodiscard]] std::vector<std::filesystem::path> sidecars_among(
    const std::vector<std::filesystem::path>& paths, const FileSource& files);

}  // namespace tilereel
