#pragma once

#include <SDL.h>

#include <functional>
#include <vector>

#include "textures.hpp"

namespace tilereel {

/// Draws meshes in the blend modes that every SDL renderer has.
class Batcher {
public:
    explicit Batcher(SDL_Renderer* sdl) : sdl_(sdl) {}

    /// Returns the number of calls.
    int draw(const Mesh& mesh, Textures& textures,
             const std::function<void(std::size_t)>& draw_sprite);

private:
    /// Of the quads from `first` on, the first that may lie on an earlier one, or else `last`.
    [[nodiscard]] std::size_t first_overlapping(std::size_t first, std::size_t last) const;

    SDL_Renderer* sdl_;
    std::vector<SDL_Vertex> vertices_;
};

}  // namespace tilereel
