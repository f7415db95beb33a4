#pragma once

#include <vector>

#include "io/json/fields.hpp"
#include "tilereel/map.hpp"

namespace tilereel::editor {

inline constexpr const char* clip_key = "anim_clip";

/// A clip for a tile wherever it is painted, or for one cell of a clip map.
struct Assignment {
    Value clip;  ///< Null removes the property. On a cell, "" cancels the clip of its tile.
    int tileset = 0;
    TileId tile = 0;
    std::size_t layer = 0;  ///< Index into the map's layers.
    std::optional<Point> cell;
};

/// Reads "assignments", and checks each against the map.
[[nodiscard]] std::vector<Assignment> read_assignments(Fields& request, const Map& map);
void apply_assignments(const std::vector<Assignment>& assignments, Map& map);
/// The assignments that would take this one back once it is applied, as a request holds them.
[[nodiscard]] Value inverse_of(const Assignment& assignment, const Map& map);
/// Null if there is no such property.
[[nodiscard]] Value clip_in(const Properties& properties);

/// Of the map's own file and its external tilesets together.
[[nodiscard]] std::string version_of_map(const Map& map);

}  // namespace tilereel::editor
