#pragma once

#include <SDL.h>

#include <vector>

#include "atlas.hpp"

namespace tilereel {

/// Draws pieces of sprites in as few calls to SDL as their order allows.
class Batcher {
public:
    explicit Batcher(SDL_Renderer* sdl) : sdl_(sdl) {}

    /// `area` is where the piece lies on the screen.
    void add(const Atlas::Piece& piece, const Rect& area);
    /// Draws what is waiting. Returns the number of calls since the last finish().
    int finish();

private:
    struct Batch {
        SDL_Texture* texture = nullptr;
        SDL_BlendMode blend_mode = SDL_BLENDMODE_BLEND;
        std::vector<SDL_Vertex> vertices{};
        std::vector<int> indices{};

        [[nodiscard]] bool takes(const Atlas::Piece& piece) const noexcept {
            return vertices.empty() || (piece.texture == texture && piece.blend_mode == blend_mode);
        }
        void add(const Atlas::Piece& piece, const Rect& area);
    };

    void flush();

    SDL_Renderer* sdl_;
    Batch first_;
    Batch second_;     // Second passes wait, until something else is to be drawn where they lie:
    Rect last_row_;    // in the latest row of them,
    Rect rows_above_;  // or in those before it.
    int calls_ = 0;
};

}  // namespace tilereel
