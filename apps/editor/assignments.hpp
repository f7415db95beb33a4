#pragma once

#include <vector>

#include "formats/json/fields.hpp"
#include "tilereel/map.hpp"

namespace tilereel::editor {

/// A clip for a tile wherever it is painted, or for one cell of a clip map. An empty name removes
/// it.
struct Assignment {
    std::string clip;
    int tileset = 0;
    TileId tile = 0;
    std::size_t layer = 0;  ///< Index into the map's layers.
    std::optional<Point> cell;
};

/// Reads "assignments", and checks each against the map.
[[nodiscard]] std::vector<Assignment> read_assignments(Fields& request, const Map& map);
void apply_assignments(const std::vector<Assignment>& assignments, Map& map);

/// Of the map's own file and its external tilesets together.
[[nodiscard]] std::string version_of_map(const Map& map);

}  // namespace tilereel::editor
