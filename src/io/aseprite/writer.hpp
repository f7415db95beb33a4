#pragma once

#include <string>
#include <string_view>

#include "tilereel/tileset.hpp"

// A sheet that has no file on the disk is saved as a PNG, unless that would lose its timeline.
namespace tilereel {

/// ".png" or ".aseprite".
[[nodiscard]] std::string_view extension_for(const Sheet& sheet) noexcept;
/// The bytes of that file. An Aseprite file gets the sheet's frames and tags, in one layer. Throws
/// Error if the format cannot hold them.
[[nodiscard]] std::string sheet_bytes(const Sheet& sheet);

}  // namespace tilereel
