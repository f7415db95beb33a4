#include "runtime/raster/placed_sprites.hpp"

#include <stdexcept>
#include <string>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/pictures.hpp"
#include "runtime/raster/transfer.hpp"

namespace tilereel {
namespace {

constexpr std::size_t shared_images = 256;
constexpr Coord shared_lines = 4096;
constexpr Coord most_shared_pixels = 4096;

bool is_same_image(const ConstImageView& a, const ConstImageView& b) noexcept {
    return a.pixels == b.pixels && a.size == b.size && a.stride == b.stride &&
           a.format == b.format && a.step == b.step;
}

}  // namespace

void check_view(const ImageView& view, const char* what) {
    const Coord across = view.size.width > 1 ? std::abs(step_of(view)) : 0;
    const Coord down = view.size.height > 1 ? std::abs(view.stride) : 0;
    // Pixels lie apart along the nearer axis, and whole lines of them along the other.
    const auto lie_apart = [&](Coord near, Coord count, Coord far, Coord lines) {
        const Coord bytes = pixel_bytes(view.format);
        return (count == 1 || near >= bytes) && (lines == 1 || far >= near * (count - 1) + bytes);
    };
    if (!view.size.empty() &&
        (view.pixels == nullptr || !(lie_apart(across, view.size.width, down, view.size.height) ||
                                     lie_apart(down, view.size.height, across, view.size.width)))) {
        throw std::invalid_argument(std::string(what) +
                                    " needs pixels, and a stride of at least a row");
    }
}

Coverage prepare_placed(const ImageView& part, bool blue_first, Color* pixels,
                        Color* spare) noexcept {
    if (is_plain(part)) {
        return prepare_pixels(part, blue_first, pixels);
    }
    const ImageView plain{spare, part.size, packed_stride(part.size.width),
                          plain_format(part.format)};
    gather_pixels(part, plain);
    return prepare_pixels(plain, blue_first, pixels);
}

void PlacedSprites::begin(std::span<const PlacedSprite> sprites, bool blue_first) {
    sprites_ = sprites;
    if (sprites.empty()) {
        return;
    }
    prepared_.assign(sprites.size(), nullptr);
    seen_.assign(shared_images, {});
    memory_.resize(shared_lines);
    Coord used = 0;
    for (std::size_t index = 0; index < sprites.size(); ++index) {
        const ImageView image = as_source(sprites[index].image);
        Seen& seen = seen_[mix(1, reinterpret_cast<std::uintptr_t>(image.pixels)) % shared_images];
        if (seen.first == nullptr || !is_same_image(seen.first->image, image)) {
            check_view(image, "a sprite's image");
            seen.first = seen.first == nullptr ? &sprites[index] : seen.first;
            continue;
        }
        const Size size = image.size;
        if (seen.prepared.pixels == nullptr && is_plain(image) && !size.empty() &&
            size.width <= most_shared_pixels / size.height) {
            const Coord lines = ceil_div(size.width * size.height * 4, sizeof(CacheLine));
            if (used + lines > shared_lines) {
                continue;
            }
            auto* const pixels = reinterpret_cast<Color*>(&memory_[used]);
            used += lines;
            seen.prepared = {.pixels = pixels,
                             .width = static_cast<std::int32_t>(size.width),
                             .height = static_cast<std::int32_t>(size.height),
                             .coverage = prepare_pixels(image, blue_first, pixels)};
        }
        prepared_[index] = seen.prepared.pixels != nullptr ? &seen.prepared : nullptr;
    }
}

}  // namespace tilereel
