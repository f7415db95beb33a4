#include "tilereel/image.hpp"

#include "model/arithmetic.hpp"
#include "model/limits.hpp"

namespace tilereel {

static_assert(sizeof(Color) == 4);

ImageView ImageView::crop(const Rect& area) const noexcept {
    const Rect inside = intersect(area, rect_at({}, size));
    return {static_cast<std::uint8_t*>(pixels) + inside.y * stride + inside.x * 4, inside.size(),
            stride, format};
}

Image::Image(Size size, Color fill) : size_(size) {
    limits::check_pixels(size, {});
    pixels_.assign(static_cast<std::size_t>(size.width * size.height), fill);
}

ImageView Image::view() noexcept { return {pixels_.data(), size_, size_.width * 4}; }

}  // namespace tilereel
