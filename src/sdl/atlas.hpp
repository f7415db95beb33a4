#pragma once

#include <SDL.h>

#include <memory>
#include <span>
#include <vector>

#include "tilereel/renderer.hpp"

namespace tilereel {

/// Throws Error with SDL's own message unless `succeeded`.
void check_sdl(bool succeeded);

/// Sprites on textures, already flipped and tinted: SDL's software renderer draws transposed
/// geometry wrongly, and upright rectangles need no transposing.
class Atlas {
public:
    /// A sprite is one piece, unless it is larger than a texture or is drawn in two passes.
    struct Piece {
        SDL_Texture* texture;
        Rect area;  ///< Relative to the item.
        SDL_FPoint top_left;
        SDL_FPoint bottom_right;
        SDL_BlendMode blend_mode = SDL_BLENDMODE_BLEND;
        bool is_second_pass = false;  ///< It lies exactly on an earlier piece of its sprite.
    };

    explicit Atlas(SDL_Renderer* sdl);

    /// Uploads the sprite the first time that it is asked for.
    [[nodiscard]] std::span<const Piece> pieces(const TileLayerRenderer& tiles, SpriteId id);

private:
    struct Destroyer {
        void operator()(SDL_Texture* texture) const noexcept { SDL_DestroyTexture(texture); }
    };

    [[nodiscard]] Piece upload(const Image& image, const Rect& part);
    /// A place of that size on the last texture, which may be a new one.
    [[nodiscard]] Point reserve(Size size);

    SDL_Renderer* sdl_;
    int side_ = 2048;
    std::vector<std::unique_ptr<SDL_Texture, Destroyer>> textures_;
    Rect shelf_;  // The filled part of the last texture's current row.
    std::vector<std::vector<Piece>> sprites_;
};

}  // namespace tilereel
