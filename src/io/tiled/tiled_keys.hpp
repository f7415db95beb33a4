#pragma once

#include "tilereel/map.hpp"

namespace tilereel {

// Each gives the optional keys that Tiled's JSON has for an element, such as its class, followed by
// the element's unknown keys. Properties and children are not among them.
[[nodiscard]] Value tiled_keys(const Map& map);
[[nodiscard]] Value tiled_keys(const Layer& layer);
[[nodiscard]] Value tiled_keys(const MapObject& object);
[[nodiscard]] Value tiled_keys(const Tileset& tileset);
[[nodiscard]] Value tiled_keys(const Tile& tile);
[[nodiscard]] Value tiled_keys(const TileCollision& collision);

/// The values that an object hands down as a template, in a form that can be compared key by key.
[[nodiscard]] Value inheritable_values(const MapObject& object);

}  // namespace tilereel
