#pragma once

#include "watched_map.hpp"

namespace tilereel::player {

/// Shows the map in a window until it is closed. Throws Error if there is no display.
void play(MapSource source, const std::string& title);

}  // namespace tilereel::player
