#include "sdl_loop.hpp"

#include <algorithm>

namespace tilereel::bench {

Surface make_screen(Size size) {
    return {
        SDL_CreateRGBSurfaceWithFormat(0, static_cast<int>(size.width),
                                       static_cast<int>(size.height), 32, SDL_PIXELFORMAT_XRGB8888),
        SDL_FreeSurface};
}

SdlLoop::SdlLoop(const Scene& scene)
    : scene_(*SceneState::of(scene)), sprites_(scene_, SpriteUse::measuring) {
    for (BoundId id = 0; id < scene_.bound_tiles.size(); ++id) {
        Animation& animation =
            animations_.emplace_back(Animation{&scene_.bound_tiles[id].track, {}});
        for (std::int64_t frame = 0; frame < animation.track->size(); ++frame) {
            animation.frames.push_back(picture_of(sprites_.sprite_of(id, frame)));
        }
    }
    shown_.resize(animations_.size());
    for (std::size_t index = 0; index < scene_.bound_layers.size(); ++index) {
        const BoundGrid& grid = scene_.bound_layers[index].grid;
        const Rect cells = grid.extent();
        if (scene_.layers[index].visible && !cells.empty()) {
            FlatLayer& layer = layers_.emplace_back(
                FlatLayer{index, cells, std::vector<int>(cells.width * cells.height, -1)});
            grid.for_each_cell(cells, [&](Point at, BoundId bound) {
                layer.animations[(at.y - cells.y) * cells.width + at.x - cells.x] =
                    static_cast<int>(bound);
            });
        }
    }
}

SdlLoop::Picture SdlLoop::picture_of(SpriteRef sprite) {
    if (!sprite.shows()) {
        return {};
    }
    if (!surfaces_.contains(sprite.id())) {
        Image image = sprites_.bank().image(sprite.id());
        const auto width = static_cast<int>(image.size().width);
        const Surface loaded(SDL_CreateRGBSurfaceWithFormatFrom(
                                 image.row(0), width, static_cast<int>(image.size().height), 32,
                                 width * 4, SDL_PIXELFORMAT_RGBA32),
                             SDL_FreeSurface);
        const bool opaque = std::all_of(image.row(0), image.row(image.size().height),
                                        [](Color pixel) { return pixel.a == 255; });
        Surface ready(
            SDL_ConvertSurfaceFormat(
                loaded.get(), opaque ? SDL_PIXELFORMAT_XRGB8888 : SDL_PIXELFORMAT_ARGB8888, 0),
            SDL_FreeSurface);
        SDL_SetSurfaceBlendMode(ready.get(), opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
        surfaces_.emplace(sprite.id(), std::move(ready));
    }
    return {surfaces_.at(sprite.id()).get(), corner(sprites_.bank().sprite_bounds(sprite.id()))};
}

void SdlLoop::draw(SDL_Surface* screen, Point camera, double time) {
    for (std::size_t index = 0; index < animations_.size(); ++index) {
        shown_[index] = animations_[index].frames[animations_[index].track->at(time, {}).index];
    }
    for (const FlatLayer& layer : layers_) {
        const Point origin = scene_.bound_layers[layer.index].origin - camera;
        const Rect view = rect_at(Point{} - origin, {screen->w, screen->h});
        for_each_point(intersect(scene_.cells_near(layer.index, view), layer.cells), [&](Point at) {
            const int animation =
                layer.animations[(at.y - layer.cells.y) * layer.cells.width + at.x - layer.cells.x];
            if (animation >= 0 && shown_[animation].surface != nullptr) {
                const Point to = origin + scene_.layout.corner_of(at) + shown_[animation].offset;
                SDL_Rect place{static_cast<int>(to.x), static_cast<int>(to.y), 0, 0};
                SDL_BlitSurface(shown_[animation].surface, nullptr, screen, &place);
            }
        });
    }
}

}  // namespace tilereel::bench
