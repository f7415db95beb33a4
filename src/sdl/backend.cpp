#include <cmath>
#include <memory>
#include <stdexcept>
#include <utility>

#include "atlas.hpp"
#include "tilereel/sdl.hpp"

namespace tilereel {

struct SdlBackend::State {
    SDL_Renderer* sdl;
    std::shared_ptr<TileLayerRenderer::Place> place;
    Atlas atlas;
    std::uint64_t serial = 0;  // Of the renderer whose sprites are in the atlas.
    std::vector<SDL_Vertex> vertices{};
    std::vector<int> indices{};
    SDL_Texture* texture = nullptr;
    int batches = 0;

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
            serial = now;
        }
        return *place->renderer;
    }

    void add(const Atlas::Piece& piece, SDL_FPoint top_left, SDL_FPoint bottom_right) {
        if (piece.texture != texture) {
            flush();
            texture = piece.texture;
        }
        const auto first = static_cast<int>(vertices.size());
        for (const int corner : {0, 1, 2, 0, 2, 3}) {
            indices.push_back(first + corner);
        }
        constexpr SDL_Color white{255, 255, 255, 255};
        const SDL_FPoint from = piece.top_left;
        const SDL_FPoint to = piece.bottom_right;
        vertices.push_back({top_left, white, from});
        vertices.push_back({{bottom_right.x, top_left.y}, white, {to.x, from.y}});
        vertices.push_back({bottom_right, white, to});
        vertices.push_back({{top_left.x, bottom_right.y}, white, {from.x, to.y}});
    }

    void flush() {
        if (vertices.empty()) {
            return;
        }
        const int status =
            SDL_RenderGeometry(sdl, texture, vertices.data(), static_cast<int>(vertices.size()),
                               indices.data(), static_cast<int>(indices.size()));
        vertices.clear();
        indices.clear();
        ++batches;
        check_sdl(status == 0);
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
    if (!(zoom >= 0x1p-10 && zoom <= 0x1p10)) {
        throw std::invalid_argument("the zoom must be from 1/1024 to 1024");
    }
    State& state = *state_;
    TileLayerRenderer& tiles = state.tiles();
    if (options.background) {
        state.fill(*options.background);
    }
    SDL_Rect viewport;
    SDL_RenderGetViewport(state.sdl, &viewport);
    RenderOptions whole = options;
    whole.camera = {std::floor(options.camera.x), std::floor(options.camera.y)};
    const Vec2 fraction{options.camera.x - whole.camera.x, options.camera.y - whole.camera.y};
    const Size view{static_cast<Coord>(viewport.w / zoom) + 2,
                    static_cast<Coord>(viewport.h / zoom) + 2};
    // Each edge is rounded by itself, so neighbours share it exactly.
    const auto on_screen = [&](Coord x, Coord y) {
        return SDL_FPoint{
            static_cast<float>(std::floor((static_cast<double>(x) - fraction.x) * zoom)),
            static_cast<float>(std::floor((static_cast<double>(y) - fraction.y) * zoom))};
    };
    state.batches = 0;
    for (const DrawItem& item : tiles.draw_list(view, whole)) {
        for (const Atlas::Piece& piece : state.atlas.pieces(tiles, item.sprite)) {
            state.add(piece, on_screen(item.x + piece.area.x, item.y + piece.area.y),
                      on_screen(item.x + piece.area.right(), item.y + piece.area.bottom()));
        }
    }
    state.flush();
    return state.batches;
}

}  // namespace tilereel
