#pragma once

#include <SDL.h>

#include <string>
#include <vector>

namespace tilereel::player {

/// Writes lines on a dark panel in the window's top left corner. Letters are drawn in capitals, and
/// any outside ASCII as "?".
void draw_panel(SDL_Renderer* sdl, const std::vector<std::string>& lines, int scale);

}  // namespace tilereel::player
