#pragma once

#include <string>
#include <vector>

#include "tilereel/cells.hpp"

// The autotile rules that tilemap-editor saves in a clip map. Scene::set_terrain() applies them.
namespace tilereel {

/// Narrows a rule's tiles by the cells two steps away.
struct AutotileSubcase {
    /// The directions, such as {1, 0}, in which the cell two steps away is of the same group.
    std::vector<Point> directions{};
    std::vector<TileId> tiles{};
};

/// The tiles for a cell that has one set of neighbours.
struct AutotileRule {
    /// The directions in which the next cell is of the same group. Those that no rule of the group
    /// names do not count.
    std::vector<Point> directions{};
    int tileset = 0;
    std::vector<TileId> tiles{};
    std::vector<AutotileSubcase> subcases{};
};

/// One terrain of a clip map.
struct AutotileGroup {
    std::string name{};
    std::vector<AutotileRule> rules{};
};

}  // namespace tilereel
