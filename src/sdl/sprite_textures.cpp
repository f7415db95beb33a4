#include "sprite_textures.hpp"

#include <utility>

namespace tilereel {
namespace {

Image as_rgba(const ConstImageView& view) {
    using enum PixelFormat;
    const PixelFormat format = view.format;
    const int red = format == bgra || format == bgrx || format == bgr ? 2 : 0;
    const bool has_alpha = format == rgba || format == bgra;
    const std::ptrdiff_t bytes = format == rgb || format == bgr ? 3 : 4;
    Image image(view.size);
    for (Coord y = 0; y < view.size.height; ++y) {
        for (Coord x = 0; x < view.size.width; ++x) {
            const std::uint8_t* const pixel = static_cast<const std::uint8_t*>(view.pixels) +
                                              y * view.stride +
                                              x * (view.step != 0 ? view.step : bytes);
            image.row(y)[x] = {pixel[red], pixel[1], pixel[2 - red],
                               has_alpha ? pixel[3] : std::uint8_t{255}};
        }
    }
    return image;
}

}  // namespace

void SpriteTextures::begin() {
    std::erase_if(copies_, [](const auto& entry) { return !entry.second.is_fresh; });
    for (auto& [key, copy] : copies_) {
        copy.is_fresh = false;
    }
}

void SpriteTextures::draw(const ConstImageView& image, const Rect& area) {
    const auto [width, height] = image.size;
    Copy& copy = copies_[{image.pixels, width, height, image.stride, image.step, image.format}];
    if (!copy.texture) {
        copy.texture = make_texture(sdl_, image.size);
        SDL_SetTextureBlendMode(copy.texture.get(), SDL_BLENDMODE_BLEND);
    }
    if (!std::exchange(copy.is_fresh, true)) {
        const Image pixels = as_rgba(image);
        check_sdl(SDL_UpdateTexture(copy.texture.get(), nullptr, pixels.row(0),
                                    static_cast<int>(4 * width)) == 0);
    }
    const SDL_Rect place = sdl_rect(area);
    check_sdl(area.empty() || SDL_RenderCopy(sdl_, copy.texture.get(), nullptr, &place) == 0);
}

}  // namespace tilereel
