#pragma once

#include <SDL.h>

#include <map>
#include <memory>
#include <utility>

#include "tilereel/mesh.hpp"

namespace tilereel {

/// Throws Error with SDL's own message unless `succeeded`.
void check_sdl(bool succeeded);

struct TextureDestroyer {
    void operator()(SDL_Texture* texture) const noexcept { SDL_DestroyTexture(texture); }
};
using Texture = std::unique_ptr<SDL_Texture, TextureDestroyer>;
/// An RGBA texture that is sampled at the nearest texel.
[[nodiscard]] Texture make_texture(SDL_Renderer* sdl, Size size);
[[nodiscard]] SDL_Rect sdl_rect(const Rect& area) noexcept;

/// An atlas, with a copy of its pages as SDL's textures.
class Textures {
public:
    explicit Textures(SDL_Renderer* sdl);

    [[nodiscard]] Mesh mesh(TileLayerRenderer& tiles, Size screen, const RenderOptions& options);
    /// In the mode `normal`, a page as it is. In `multiply` and `screen`, the opaque factors by
    /// which it darkens the screen under `tint`, since no vertex colour could change those.
    [[nodiscard]] SDL_Texture* of(std::size_t page, BlendMode mode,
                                  Color tint = {255, 255, 255, 255});

private:
    struct Copy {
        Texture texture{};
        Rect stale{};
        Color tint{};
    };

    SDL_Renderer* sdl_;
    TileAtlas atlas_;
    std::map<std::size_t, Rect> used_;  // By page.
    std::map<std::pair<std::size_t, BlendMode>, Copy> copies_;
};

}  // namespace tilereel
