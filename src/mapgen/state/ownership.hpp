#pragma once

#include "mapgen/state/state_view.hpp"

// Decides which tileset gets a role that several claim. Each lost claim gives a warning.
namespace tilereel {

/// Which lists of tiles every tileset keeps. Any other list stays with the first tileset alone.
enum class SharedLists : std::uint8_t { none, variations, all };

/// Leaves each role with the first tileset that claims it.
void settle_ownership(std::vector<StateTileset>& tilesets, SharedLists shared,
                      WarningList& warnings);
/// Adds the state's global options, and gives the `borderTile` to each side that has no tile. Call
/// it after settle_ownership().
void complete_roles(std::vector<StateTileset>& tilesets, const Node& root, WarningList& warnings);

}  // namespace tilereel
