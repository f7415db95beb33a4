#pragma once

#include <string>
#include <string_view>

namespace tilereel {

/// Starts the name of a layer's property for a door. The rest names the map behind the door.
inline constexpr std::string_view door_prefix = "change-point-for-";

/// Starts the name of the property that lists the cells of a wide door, with commas between. Such a
/// door repeats its own property for each cell, and Tiled saves only one of those.
inline constexpr std::string_view door_cells_prefix = "door-cells-for-";
/// Stands before the map's own name in the property for its entrance.
inline constexpr std::string_view own_arrival_mark = "default-";

/// The name of a property of the arrival from `map`. `part` is such as "for", "x" or "position".
[[nodiscard]] inline std::string arrival_key(std::string_view part, std::string_view map) {
    return "return-point-" + std::string(part) + "-" + std::string(map);
}

}  // namespace tilereel
