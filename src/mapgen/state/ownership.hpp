#pragma once

#include "mapgen/state/state_view.hpp"

// Which tileset has a role that several claim. Each claim that is lost gives a warning.
namespace tilereel {

/// The lists that every tileset keeps, instead of the first alone.
enum class SharedLists : std::uint8_t { none, variations, all };

/// Leaves each role with the first tileset that claims it.
void settle_ownership(std::vector<StateTileset>& tilesets, SharedLists shared,
                      WarningList& warnings);
/// Then adds the global options, and gives each side the `borderTile` where none is set.
void complete_roles(std::vector<StateTileset>& tilesets, const Node& root, WarningList& warnings);

}  // namespace tilereel
