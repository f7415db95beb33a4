#include "tilereel/image.hpp"

#include <atomic>
#include <bit>
#include <stdexcept>
#include <utility>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/pictures.hpp"
#include "runtime/model/pixel_layout.hpp"

namespace tilereel {

static_assert(sizeof(Color) == 4);

ImageView ImageView::crop(const Rect& area) const noexcept {
    const Rect inside = intersect(area, rect_at({}, size));
    return {bytes_at(*this, corner(inside)), inside.size(), stride, format, identity, step};
}

ConstImageView ConstImageView::crop(const Rect& area) const noexcept {
    return as_source(*this).crop(area);
}

Image::Identity::Identity() noexcept {
    // Far from the small numbers that a game would give to buffers of its own.
    static std::atomic<std::uint64_t> last = std::uint64_t{1} << 63U;
    number = ++last;
}

Image::Image(Size size, Color fill) : size_(size) {
    limits::check_pixels(size, {});
    pixels_.assign(static_cast<std::size_t>(size.width * size.height), fill);
}

Image::Image(Image&& other) noexcept { *this = std::move(other); }

Image& Image::operator=(Image&& other) noexcept {
    size_ = std::exchange(other.size_, {});
    pixels_ = std::exchange(other.pixels_, {});
    identity_ = std::exchange(other.identity_, {});
    return *this;
}

Image Image::from_pixels(Size size, std::vector<Color> pixels) {
    limits::check_pixels(size, {});
    if (std::ssize(pixels) != size.width * size.height) {
        throw std::invalid_argument("the number of pixels does not match the size");
    }
    Image image;
    image.size_ = size;
    image.pixels_ = std::move(pixels);
    return image;
}

void clear_color(Image& image, Color key) noexcept {
    key.a = 255;
    // As whole numbers and with no branch, so that it is done by vectors.
    const auto cleared = [bits = std::bit_cast<std::uint32_t>(key)](Color pixel) {
        const auto own = std::bit_cast<std::uint32_t>(pixel);
        return std::bit_cast<Color>(own == bits ? 0U : own);
    };
    std::transform(image.row(0), image.row(image.size().height), image.row(0), cleared);
}

ConstImageView Image::view() const noexcept {
    return {pixels_.data(), size_, packed_stride(size_.width)};
}

ImageView Image::view() noexcept {
    return {pixels_.data(), size_, packed_stride(size_.width), PixelFormat::rgba, identity_.number};
}

}  // namespace tilereel
