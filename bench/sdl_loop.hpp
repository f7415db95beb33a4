#pragma once

#include <SDL.h>

#include <memory>
#include <vector>

#include "runtime/drawlist/tile_sprites.hpp"

namespace tilereel::bench {

using Surface = std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)>;

/// In the format of a window's surface.
[[nodiscard]] Surface make_screen(Size size);

/// The baseline: the loop that a careful programmer would write with SDL2. It has flat arrays, one
/// SDL_BlitSurface for each visible cell, opaque tiles unblended and already in the screen's
/// format, and one frame lookup for each animation.
class SdlLoop {
public:
    explicit SdlLoop(const Scene& scene);
    void draw(SDL_Surface* screen, Point camera, double time);

private:
    struct Picture {
        SDL_Surface* surface = nullptr;
        Point offset;
    };
    struct Animation {
        const Track* track;
        std::vector<Picture> frames;
    };
    struct FlatLayer {
        std::size_t index;
        Rect cells;
        std::vector<int> animations;  // -1 where empty.
    };

    Picture picture_of(SpriteRef sprite);

    const SceneState& scene_;
    TileSprites sprites_;
    std::unordered_map<SpriteId, Surface> surfaces_;
    std::vector<Animation> animations_;
    std::vector<FlatLayer> layers_;
    std::vector<Picture> shown_;
};

}  // namespace tilereel::bench
