#pragma once

// What the editor's page asks about an editor state.

#include <filesystem>
#include <functional>
#include <string>

#include "io/json/fields.hpp"
#include "mapgen/state/state_file.hpp"

namespace tilereel {

using NameOfFile = std::function<std::string(const std::filesystem::path&)>;

/// {tilesets, usual}: each tileset's sheet, used tiles and animations as a build would settle them,
/// and the values that apply where a key is left out. A dropped animation, and a sheet whose grid
/// has changed, say so themselves and add no warning.
[[nodiscard]] Value analyze_tilesets(const EditorState& state, const NameOfFile& name_of,
                                     Diagnostics& warnings);

}  // namespace tilereel
