#include <memory>
#include <stdexcept>
#include <utility>

#include "atlas.hpp"
#include "batcher.hpp"
#include "tilereel/sdl.hpp"

namespace tilereel {

struct SdlBackend::State {
    SDL_Renderer* sdl;
    std::shared_ptr<TileLayerRenderer::Place> place;
    Atlas atlas;
    std::uint64_t serial = 0;  // Of the renderer whose sprites are in the atlas.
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
        if (const std::uint64_t now = place->renderer->serial(); now != serial) {
            atlas = Atlas(sdl);
            batcher = Batcher(sdl);
            serial = now;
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
    : state_(std::make_unique<State>(State{sdl, tiles.place(), Atlas(sdl)})) {}
SdlBackend::SdlBackend(SdlBackend&& other) noexcept { *this = std::move(other); }

SdlBackend& SdlBackend::operator=(SdlBackend&& other) noexcept {
    state_ = std::move(other.state_);
    if (state_) {
        state_->follow();  // The two often move together, and others then take their places.
    }
    return *this;
}

SdlBackend::~SdlBackend() = default;

void SdlBackend::forget_textures() { *state_ = {state_->sdl, state_->place, Atlas(state_->sdl)}; }

int SdlBackend::draw(const RenderOptions& options, double zoom) {
    if (!options.sprites.empty()) {
        throw std::invalid_argument("an SdlBackend draws no sprites; see detailed_draw_list()");
    }
    State& state = *state_;
    TileLayerRenderer& tiles = state.tiles();
    SDL_Rect viewport;
    SDL_RenderGetViewport(state.sdl, &viewport);
    const Camera camera{{viewport.w, viewport.h}, zoom * options.zoom, options.camera};
    const Rect view = camera.visible();
    if (options.background) {
        state.fill(*options.background);
    }
    RenderOptions unzoomed = options;
    unzoomed.camera = {static_cast<double>(view.x), static_cast<double>(view.y)};
    for (const DrawItem& item : tiles.draw_list(view.size(), unzoomed)) {
        const Point at{view.x + item.x, view.y + item.y};
        for (const Atlas::Piece& piece : state.atlas.pieces(tiles, item.sprite)) {
            const Point from = camera.edge_of({at.x + piece.area.x, at.y + piece.area.y});
            const Point to =
                camera.edge_of({at.x + piece.area.right(), at.y + piece.area.bottom()});
            state.batcher.add(piece, {from.x, from.y, to.x - from.x, to.y - from.y});
        }
    }
    return state.batcher.finish();
}

}  // namespace tilereel
