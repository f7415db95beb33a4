#pragma once

#include <string>
#include <vector>

#include "tools/godot/clip_tables.hpp"
#include "tools/godot/terrain_sets.hpp"

namespace tilereel::godot {

struct TileSetParts {
    Level& first_level;  ///< It gives the grid, and the tilesets' own properties.
    const TileLibrary& library;
    const TerrainSets& terrains;
    const ClipTables& clips;
    const FrameTable& frames;
    const std::vector<std::string>& sheet_files;  ///< By sheet.
};

/// The content of the TileSet's .tres file, without its first line.
[[nodiscard]] std::string tile_set_text(const TileSetParts& parts);

}  // namespace tilereel::godot
