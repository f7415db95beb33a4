#pragma once

#include <string>
#include <string_view>

namespace tilereel::godot {

/// A fingerprint of what a TileSet's file says. Godot's editor saves a TileSet again whenever it
/// has been looked at, in its own order and spelling. That keeps the fingerprint; an edit does not.
[[nodiscard]] std::string substance_of(std::string_view tile_set);

}  // namespace tilereel::godot
