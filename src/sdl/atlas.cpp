#include "atlas.hpp"

#include <algorithm>
#include <utility>

namespace tilereel {
namespace {

/// A picture, and how SDL is to put it on the screen.
struct Pass {
    Image image;
    SDL_BlendMode blend_mode;
};

/// The opaque factors by which a sprite darkens the screen.
Image factors_of(Image image, BlendMode mode) {
    std::transform(image.row(0), image.row(image.size().height), image.row(0), [&](Color color) {
        const auto factor = [&](int value) {
            const int darkening = mode == BlendMode::screen ? value : 255 - value;
            return static_cast<std::uint8_t>(255 - (darkening * color.a + 127) / 255);
        };
        return Color{factor(color.r), factor(color.g), factor(color.b), 255};
    });
    return image;
}

/// In the modes that every SDL renderer has. Screen is bottom * (1 - top) + top.
std::vector<Pass> passes_of(Image image, BlendMode mode) {
    std::vector<Pass> passes;
    if (mode == BlendMode::multiply || mode == BlendMode::screen) {
        passes.push_back({factors_of(image, mode), SDL_BLENDMODE_MOD});
    }
    if (mode != BlendMode::multiply) {
        passes.push_back({std::move(image),
                          mode == BlendMode::normal ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_ADD});
    }
    return passes;
}

}  // namespace

void check_sdl(bool succeeded) {
    if (!succeeded) {
        throw Error("sdl", {}, SDL_GetError());
    }
}

Atlas::Atlas(SDL_Renderer* sdl) : sdl_(sdl) {
    SDL_RendererInfo info;
    check_sdl(SDL_GetRendererInfo(sdl, &info) == 0);
    if (info.max_texture_width > 0) {
        side_ = std::min({side_, info.max_texture_width, info.max_texture_height});
    }
}

std::span<const Atlas::Piece> Atlas::pieces(const TileLayerRenderer& tiles, SpriteId id) {
    sprites_.resize(std::max<std::size_t>(sprites_.size(), id + 1));
    if (sprites_[id].empty()) {
        const Sprite sprite = tiles.sprite(id);
        const Rect whole{0, 0, sprite.bounds.width, sprite.bounds.height};
        const Coord most = side_ - 2;
        const std::vector<Pass> passes = passes_of(tiles.sprite_image(id), sprite.blend_mode);
        std::vector<Piece> made;
        for (const Pass& pass : passes) {
            for (Coord y = 0; y < whole.height; y += most) {
                for (Coord x = 0; x < whole.width; x += most) {
                    Piece& piece =
                        made.emplace_back(upload(pass.image, intersect({x, y, most, most}, whole)));
                    piece.area.x += sprite.bounds.x;
                    piece.area.y += sprite.bounds.y;
                    piece.blend_mode = pass.blend_mode;
                    piece.is_second_pass = &pass != passes.data();
                }
            }
        }
        sprites_[id] = std::move(made);
    }
    return sprites_[id];
}

Point Atlas::reserve(Size size) {
    if (shelf_.width + size.width > side_) {
        shelf_ = {0, shelf_.bottom(), 0, 0};
    }
    if (textures_.empty() || shelf_.y + size.height > side_) {
        SDL_Texture* texture =
            SDL_CreateTexture(sdl_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, side_, side_);
        check_sdl(texture != nullptr);
        textures_.emplace_back(texture);
        SDL_SetTextureScaleMode(texture, SDL_ScaleModeNearest);
        shelf_ = {};
    }
    const Point place{shelf_.width, shelf_.y};
    shelf_.width += size.width;
    shelf_.height = std::max(shelf_.height, size.height);
    return place;
}

Atlas::Piece Atlas::upload(const Image& image, const Rect& part) {
    // A gutter of repeated edge pixels, for samples that rounding puts just outside.
    Image padded({part.width + 2, part.height + 2});
    const Size size = padded.size();
    for (Coord y = 0; y < size.height; ++y) {
        const Color* row = image.row(std::clamp(part.y + y - 1, part.y, part.bottom() - 1));
        for (Coord x = 0; x < size.width; ++x) {
            padded.row(y)[x] = row[std::clamp(part.x + x - 1, part.x, part.right() - 1)];
        }
    }
    const Point at = reserve(size);
    const SDL_Rect place{static_cast<int>(at.x), static_cast<int>(at.y),
                         static_cast<int>(size.width), static_cast<int>(size.height)};
    check_sdl(SDL_UpdateTexture(textures_.back().get(), &place, padded.row(0), place.w * 4) == 0);
    const auto share = [&](int pixel) {
        return static_cast<float>(pixel) / static_cast<float>(side_);
    };
    return {textures_.back().get(),
            part,
            {share(place.x + 1), share(place.y + 1)},
            {share(place.x + place.w - 1), share(place.y + place.h - 1)}};
}

}  // namespace tilereel
