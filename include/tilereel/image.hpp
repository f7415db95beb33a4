#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilereel/files.hpp"
#include "tilereel/geometry.hpp"

namespace tilereel {

/// A colour with straight (not premultiplied) alpha. The default is clear.
struct Color {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 0;
    friend bool operator==(Color, Color) = default;
};

/// The order of a pixel's bytes in memory. Alpha is straight. With `x`, the fourth byte is unused
/// and may be overwritten, and the picture counts as opaque. `rgb` and `bgr` have three bytes.
enum class PixelFormat : std::uint8_t { rgba, bgra, rgbx, bgrx, rgb, bgr };

/// Whether a format's fourth byte is alpha.
[[nodiscard]] constexpr bool has_alpha(PixelFormat format) noexcept {
    return format == PixelFormat::rgba || format == PixelFormat::bgra;
}
/// Whether a format's first byte is blue, and not red.
[[nodiscard]] constexpr bool is_blue_first(PixelFormat format) noexcept {
    return format == PixelFormat::bgra || format == PixelFormat::bgrx || format == PixelFormat::bgr;
}

/// Borrowed pixels that are only read. The fields mean what those of ImageView do.
struct ConstImageView {
    const void* pixels = nullptr;
    Size size{};
    std::ptrdiff_t stride = 0;
    PixelFormat format = PixelFormat::rgba;
    std::ptrdiff_t step{};

    /// The part of this view that lies inside `area`.
    [[nodiscard]] ConstImageView crop(const Rect& area) const noexcept;
};

/// Borrowed pixels that may be drawn on, such as an SDL surface or a locked texture.
struct ImageView {
    void* pixels = nullptr;  ///< The first byte of the top left pixel.
    Size size{};
    std::ptrdiff_t stride = 0;  ///< Bytes from one row to the next. Negative if stored bottom-up.
    PixelFormat format = PixelFormat::rgba;
    /// Lets TileLayerRenderer::update() tell this buffer from an earlier one at the same address.
    /// An Image fills it in. For pixels of your own, give each new buffer another number.
    std::uint64_t identity{};
    /// Bytes from one pixel of a row to the next, as in a picture that is stored column by column.
    /// 0 means that they lie side by side.
    std::ptrdiff_t step{};

    /// The part of this view that lies inside `area`.
    [[nodiscard]] ImageView crop(const Rect& area) const noexcept;
    operator ConstImageView() const noexcept { return {pixels, size, stride, format, step}; }
};

/// A picture that owns its pixels: RGBA, row after row, with no gaps. One that has been moved from
/// is empty.
class Image {
public:
    Image() = default;
    /// Makes an image of one colour. Throws Error if the size is negative or over 2^29 pixels.
    explicit Image(Size size, Color fill = {});
    /// Makes an image of these pixels. It also throws std::invalid_argument unless they fill the
    /// size exactly.
    [[nodiscard]] static Image from_pixels(Size size, std::vector<Color> pixels);
    Image(const Image&) = default;
    Image(Image&& other) noexcept;
    Image& operator=(const Image&) = default;
    Image& operator=(Image&& other) noexcept;
    ~Image() = default;

    [[nodiscard]] Size size() const noexcept { return size_; }
    /// The first pixel of row `y`, which is not checked.
    [[nodiscard]] Color* row(Coord y) noexcept { return pixels_.data() + y * size_.width; }
    [[nodiscard]] const Color* row(Coord y) const noexcept {
        return pixels_.data() + y * size_.width;
    }
    /// All of its pixels, as a target to draw on or as the image of a sprite.
    [[nodiscard]] ImageView view() noexcept;
    [[nodiscard]] ConstImageView view() const noexcept;
    /// Whether two images have the same size and pixels.
    friend bool operator==(const Image&, const Image&) = default;

private:
    /// A number that moves with the pixels. A copy has its own, and it plays no part in ==.
    struct Identity {
        Identity() noexcept;
        Identity(const Identity& /*other*/) noexcept : Identity() {}
        Identity(Identity&&) noexcept = default;
        Identity& operator=(const Identity& other) noexcept {
            return this == &other ? *this : *this = Identity();
        }
        Identity& operator=(Identity&&) noexcept = default;
        ~Identity() = default;
        bool operator==(const Identity& /*other*/) const noexcept { return true; }
        std::uint64_t number;
    };

    Size size_{};
    std::vector<Color> pixels_;
    Identity identity_;
};

/// Decodes a PNG, JPEG, BMP, GIF, WebP or Aseprite file, whatever its extension. It gives the first
/// frame of an animation. Throws Error.
[[nodiscard]] Image load_image(const std::filesystem::path& file);
/// Decodes the bytes of such a file. `name` appears in errors.
[[nodiscard]] Image decode_image(std::string_view bytes, const std::filesystem::path& name = {});
/// Writes a temporary file and renames it, so that a failure leaves an older file whole.
Saved save_png(const Image& image, const std::filesystem::path& file);

}  // namespace tilereel
