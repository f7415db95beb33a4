#pragma once

#include "watched_world.hpp"

namespace tilereel::player {

/// Shows the maps in a window until it is closed. Throws Error if there is no display.
void play(WatchedWorld maps, const std::string& title);

}  // namespace tilereel::player
