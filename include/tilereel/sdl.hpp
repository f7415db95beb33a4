#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "tilereel/renderer.hpp"

struct SDL_Renderer;

// Link tilereel::sdl for this header. It needs SDL 2.0.18 or later.
namespace tilereel {

/// Draws the sprite of this index in RenderOptions::sprites, on this part of SDL's viewport.
using SpriteDrawer = std::function<void(std::size_t index, const Rect& area)>;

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
    /// std::logic_error if the TileLayerRenderer has been destroyed.
    ///
    /// Sprites are sorted among the tiles, and their pixels are uploaded at each call. A game that
    /// keeps them in textures gives `draw_sprite`, and then only the size of each image counts.
    int draw(const RenderOptions& options = {}, double zoom = 1,
             const SpriteDrawer& draw_sprite = {});
    /// Drops the textures, which are made again when next needed. Call it on
    /// SDL_RENDER_DEVICE_RESET.
    void forget_textures();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace tilereel
