#include "textures.hpp"

#include <algorithm>
#include <utility>

namespace tilereel {
namespace {

Coord page_side_for(SDL_Renderer* sdl) {
    constexpr int usual = 2048;
    SDL_RendererInfo info;
    check_sdl(SDL_GetRendererInfo(sdl, &info) == 0);
    return info.max_texture_width > 0
               ? std::min({usual, info.max_texture_width, info.max_texture_height})
               : usual;
}

Color factors_of(Color color, BlendMode mode, Color tint) {
    const auto times = [](int a, int b) { return (a * b + 127) / 255; };
    const auto factor = [&](int value) {
        const int darkening = mode == BlendMode::screen ? value : 255 - value;
        return static_cast<std::uint8_t>(255 - times(darkening, times(color.a, tint.a)));
    };
    return {factor(times(color.r, tint.r)), factor(times(color.g, tint.g)),
            factor(times(color.b, tint.b)), 255};
}

void upload(SDL_Texture* texture, const Image& page, const Rect& area, BlendMode mode, Color tint) {
    Image part(area.size());
    for (Coord y = 0; y < area.height; ++y) {
        const Color* const row = page.row(area.y + y) + area.x;
        std::transform(row, row + area.width, part.row(y), [&](Color color) {
            return mode == BlendMode::normal ? color : factors_of(color, mode, tint);
        });
    }
    const SDL_Rect place = sdl_rect(area);
    check_sdl(SDL_UpdateTexture(texture, &place, part.row(0), place.w * 4) == 0);
}

}  // namespace

void check_sdl(bool succeeded) {
    if (!succeeded) {
        throw Error("sdl", {}, SDL_GetError());
    }
}

Texture make_texture(SDL_Renderer* sdl, Size size) {
    Texture texture(SDL_CreateTexture(sdl, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                      static_cast<int>(size.width), static_cast<int>(size.height)));
    check_sdl(texture != nullptr);
    SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeNearest);
    return texture;
}

SDL_Rect sdl_rect(const Rect& area) noexcept {
    return {static_cast<int>(area.x), static_cast<int>(area.y), static_cast<int>(area.width),
            static_cast<int>(area.height)};
}

Textures::Textures(SDL_Renderer* sdl) : sdl_(sdl), atlas_(page_side_for(sdl)) {}

Mesh Textures::mesh(TileLayerRenderer& tiles, Size screen, const RenderOptions& options) {
    const Mesh made = atlas_.mesh(tiles, screen, options);
    for (const AtlasChange& change : atlas_.take_changes()) {
        used_[change.page] = unite(used_[change.page], change.area);
        for (auto& [key, copy] : copies_) {
            copy.stale = key.first == change.page ? unite(copy.stale, change.area) : copy.stale;
        }
    }
    return made;
}

SDL_Texture* Textures::of(std::size_t page, BlendMode mode, Color tint) {
    const Image& image = atlas_.pages()[page];
    Copy& copy = copies_[{page, mode}];
    if (!copy.texture) {
        copy.texture = make_texture(sdl_, image.size());
        copy.stale = used_[page];
    }
    if (std::exchange(copy.tint, tint) != tint) {
        copy.stale = used_[page];
    }
    if (!copy.stale.empty()) {
        upload(copy.texture.get(), image, copy.stale, mode, tint);
        copy.stale = {};
    }
    return copy.texture.get();
}

}  // namespace tilereel
