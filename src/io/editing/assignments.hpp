#pragma once

#include <map>
#include <vector>

#include "io/json/fields.hpp"
#include "tilereel/map.hpp"

namespace tilereel {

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

/// The new text of each file that holds a part of the assignments, with all else in it as it was.
/// `after` is `map` with them applied.
[[nodiscard]] std::map<std::filesystem::path, std::string> patched_files(
    const Map& map, const Map& after, const std::vector<Assignment>& all);

}  // namespace tilereel
