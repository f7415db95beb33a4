#pragma once

#include <SDL.h>

#include <map>
#include <tuple>

#include "textures.hpp"

namespace tilereel {

/// Draws a game's sprites from their pixels. An image is uploaded once in each frame that shows it.
class SpriteTextures {
public:
    explicit SpriteTextures(SDL_Renderer* sdl) : sdl_(sdl) {}

    /// Starts a frame, and drops the textures that the last one did not draw.
    void begin();
    void draw(const ConstImageView& image, const Rect& area);

private:
    using Key = std::tuple<const void*, Coord, Coord, std::ptrdiff_t, std::ptrdiff_t, PixelFormat>;
    struct Copy {
        Texture texture{};
        bool is_fresh = false;
    };

    SDL_Renderer* sdl_;
    std::map<Key, Copy> copies_;
};

}  // namespace tilereel
