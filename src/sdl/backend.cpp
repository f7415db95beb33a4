#include <cmath>
#include <memory>
#include <stdexcept>
#include <utility>

#include "batcher.hpp"
#include "sprite_textures.hpp"
#include "tilereel/sdl.hpp"

namespace tilereel {

struct SdlBackend::State {
    SDL_Renderer* sdl;
    std::shared_ptr<TileLayerRenderer::Place> place;
    Textures textures{sdl};
    SpriteTextures sprites{sdl};
    Batcher batcher{sdl};

    /// Goes to where the renderer is now. From then on, its old object counts for nothing.
    void follow() noexcept {
        while (place->moved_to) {
            place = std::shared_ptr(place->moved_to);
        }
    }

    TileLayerRenderer& tiles() {
        follow();
        if (place->renderer == nullptr) {
            throw std::logic_error("the SdlBackend's renderer has been destroyed");
        }
        return *place->renderer;
    }

    void fill(Color color) const {
        SDL_Color before;
        SDL_BlendMode mode = SDL_BLENDMODE_NONE;
        SDL_GetRenderDrawColor(sdl, &before.r, &before.g, &before.b, &before.a);
        SDL_GetRenderDrawBlendMode(sdl, &mode);
        SDL_SetRenderDrawColor(sdl, color.r, color.g, color.b, color.a);
        SDL_SetRenderDrawBlendMode(sdl, SDL_BLENDMODE_NONE);
        SDL_RenderFillRect(sdl, nullptr);
        SDL_SetRenderDrawColor(sdl, before.r, before.g, before.b, before.a);
        SDL_SetRenderDrawBlendMode(sdl, mode);
    }
};

SdlBackend::SdlBackend(SDL_Renderer* sdl, TileLayerRenderer& tiles)
    : state_(std::make_unique<State>(State{sdl, tiles.place()})) {}
SdlBackend::SdlBackend(SdlBackend&& other) noexcept { *this = std::move(other); }

SdlBackend& SdlBackend::operator=(SdlBackend&& other) noexcept {
    state_ = std::move(other.state_);
    if (state_) {
        state_->follow();  // The two often move together, and others then take their places.
    }
    return *this;
}

SdlBackend::~SdlBackend() = default;

void SdlBackend::forget_textures() {
    state_->textures = Textures(state_->sdl);
    state_->sprites = SpriteTextures(state_->sdl);
}

int SdlBackend::draw(const RenderOptions& options, double zoom, const SpriteDrawer& draw_sprite) {
    State& state = *state_;
    TileLayerRenderer& tiles = state.tiles();
    SDL_Rect viewport;
    SDL_RenderGetViewport(state.sdl, &viewport);
    RenderOptions zoomed = options;
    zoomed.zoom = options.camera_for({}).zoom * zoom;
    const Mesh mesh = state.textures.mesh(tiles, {viewport.w, viewport.h}, zoomed);
    if (options.background) {
        state.fill(*options.background);
    }
    state.sprites.begin();
    const Camera camera = zoomed.camera_for({viewport.w, viewport.h});
    return state.batcher.draw(mesh, state.textures, [&](std::size_t index) {
        const PlacedSprite& sprite = options.sprites[index];
        const Coord x = std::llround(std::floor(sprite.position.x));
        const Coord y = std::llround(std::floor(sprite.position.y));
        const Point from = camera.edge_of({x, y});
        const Point to =
            camera.edge_of({x + sprite.image.size.width, y + sprite.image.size.height});
        const Rect area{from.x, from.y, to.x - from.x, to.y - from.y};
        if (draw_sprite) {
            draw_sprite(index, area);
        } else {
            state.sprites.draw(sprite.image, area);
        }
    });
}

}  // namespace tilereel
