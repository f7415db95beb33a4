#pragma once

#include <string_view>

#include "runtime/model/doors.hpp"
#include "tilereel/world.hpp"

// The layer names and properties by which the game knows walls, doors and arrival points.
namespace tilereel {

// The words in a layer's name that give the layer its meaning.
inline constexpr std::string_view wall_fragment = "collisions";
inline constexpr std::string_view door_fragment = "change-points";
inline constexpr std::string_view arrival_fragment = "return-point";
inline constexpr std::string_view overhead_fragment = "over-player";
inline constexpr std::string_view underfoot_fragment = "below-player";

[[nodiscard]] inline bool is_named(const Layer& layer, std::string_view fragment) {
    return layer.name.find(fragment) != std::string::npos;
}

/// Gives a layer of walls the property `collides`, unless it states one.
void mark_walls(Layer& layer);
void add_door(Layer& layer, const Door& door, Coord map_width);
/// Adds the property that keeps each wide door whole when Tiled saves the map. Call it once the
/// layer has all its doors.
void list_wide_doors(Layer& layer);
void add_arrival(Layer& layer, const Arrival& arrival, Coord map_width);
/// Adds the arrival point at a map's own entrance; `arrival.from` names that map. This point is
/// always the default one.
void add_own_arrival(Layer& layer, const Arrival& arrival, Coord map_width);

}  // namespace tilereel
