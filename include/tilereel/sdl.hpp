#pragma once

#include <memory>

#include "tilereel/renderer.hpp"

struct SDL_Renderer;

// Link tilereel::sdl for this header. It needs SDL 2.0.18 or later.
namespace tilereel {

/// Draws the scene of a TileLayerRenderer through a game's SDL_Renderer, which must outlive the
/// backend. It follows `tiles` when that is moved, and draws a renderer that is assigned in its
/// place.
class SdlBackend {
public:
    SdlBackend(SDL_Renderer* sdl, TileLayerRenderer& tiles);
    SdlBackend(SdlBackend&& other) noexcept;
    SdlBackend& operator=(SdlBackend&& other) noexcept;
    ~SdlBackend();

    /// Fills SDL's current viewport, at `zoom` times the zoom of `options`. Tiles meet without
    /// seams at any zoom. Returns the number of batches. Throws Error if SDL fails, and
    /// std::logic_error if `options` has sprites or the TileLayerRenderer has been destroyed.
    int draw(const RenderOptions& options = {}, double zoom = 1);
    /// Drops the textures, which are made again when next needed. Call it on
    /// SDL_RENDER_DEVICE_RESET.
    void forget_textures();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace tilereel
