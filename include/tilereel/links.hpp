#pragma once

#include <string>
#include <vector>

#include "tilereel/map.hpp"

// The doors and arrival points of a generated map. Maps refer to each other by name, and a map's
// name is that of its file without the extension.
namespace tilereel {

/// One cell of a door or a stair, which takes the player to another map.
struct Door {
    std::string to{};  ///< The name of the map that the door leads to.
    Point cell{};
    friend bool operator==(const Door&, const Door&) = default;
};

/// The cell on which a player appears after coming from another map.
struct Arrival {
    /// The name of the map that the player left. At a town's entrance, it is the town's own name.
    std::string from{};
    Point cell{};
    std::string position{};   ///< The direction in which the player faces: usually "down" or "up".
    bool is_default = false;  ///< Whether it also serves a player who comes from any other map.
    friend bool operator==(const Arrival&, const Arrival&) = default;
};

/// The ways out of a map and into it.
struct MapLinks {
    std::vector<Door> doors{};
    std::vector<Arrival> arrivals{};
    friend bool operator==(const MapLinks&, const MapLinks&) = default;
};

/// Reads a map's doors and arrivals from the `change-point-for-` and `return-point-for-` properties
/// of its layers. A wide door gives a Door for each of its cells. A property that names no cell of
/// the map is ignored.
[[nodiscard]] MapLinks links_of(const Map& map);

/// {doors: [{to, cell: {x, y}}], arrivals: [{from, cell, position, isDefault}]}
[[nodiscard]] Value description_of(const MapLinks& links);

}  // namespace tilereel
