#pragma once

// All of mapgen that the editor's server may use, beyond the public API.

#include <filesystem>
#include <functional>
#include <string>

#include "mapgen/project/clip_uses.hpp"
#include "mapgen/state/state_file.hpp"

namespace tilereel {

/// For each tileset: {sheet, used, animations}, as the composite would settle them. An animation
/// that is dropped says so itself, and adds no warning.
[[nodiscard]] Value analyze_tilesets(
    const EditorState& state,
    const std::function<std::string(const std::filesystem::path&)>& name_sheet,
    Diagnostics& warnings);

}  // namespace tilereel
