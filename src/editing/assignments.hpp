#pragma once

#include <optional>
#include <vector>

#include "check/marks.hpp"
#include "io/json/fields.hpp"
#include "tilereel/map.hpp"

// Clips that are assigned by the index of a layer or a tileset, as in the first release's requests.
namespace tilereel {

/// A clip for a tile wherever it is painted, or for one cell of a clip map.
struct IndexedAssignment {
    Value clip;  ///< Null removes the property. On a cell, "" cancels the clip of its tile.
    int tileset = 0;
    TileId tile = 0;
    std::size_t layer = 0;  ///< Index into the map's layers.
    std::optional<Point> cell;
};

/// Reads "assignments", and checks each against the map.
[[nodiscard]] std::vector<IndexedAssignment> read_assignments(Fields& request, const Map& map);
void apply_assignments(const std::vector<IndexedAssignment>& assignments, Map& map);
/// The assignments that would take this one back once it is applied, as a request holds them.
[[nodiscard]] Value inverse_of(const IndexedAssignment& assignment, const Map& map);
/// The marks that turn `before` into `after`, which is the same map with assignments applied.
[[nodiscard]] MarksByFile marks_between(const Map& before, const Map& after);

}  // namespace tilereel
