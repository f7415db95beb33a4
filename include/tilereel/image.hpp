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

/// Byte order in memory. Alpha is straight. With `x`, the fourth byte is unused, may be
/// overwritten, and the picture counts as opaque. `rgb` and `bgr` have three bytes.
enum class PixelFormat : std::uint8_t { rgba, bgra, rgbx, bgrx, rgb, bgr };

/// Borrowed pixels, such as an SDL surface or a locked texture.
struct ImageView {
    void* pixels = nullptr;
    Size size{};
    std::ptrdiff_t stride = 0;  ///< Bytes from one row to the next; negative if bottom-up.
    PixelFormat format = PixelFormat::rgba;
    /// Tells update() this memory from whatever had its address before. An Image fills it in; for
    /// pixels of your own, give each new buffer another number.
    std::uint64_t identity{};
    /// Bytes from one pixel of a row to the next, if they do not lie side by side: in a picture
    /// that is stored column by column, say.
    std::ptrdiff_t step{};

    /// The part of this view that lies inside `area`.
    [[nodiscard]] ImageView crop(const Rect& area) const noexcept;
};

/// Owned RGBA pixels, row after row.
class Image {
public:
    Image() = default;
    /// Throws Error if the size is negative or over 2^29 pixels.
    explicit Image(Size size, Color fill = {});
    /// Also throws std::invalid_argument unless `pixels` fill the size exactly.
    [[nodiscard]] static Image from_pixels(Size size, std::vector<Color> pixels);

    [[nodiscard]] Size size() const noexcept { return size_; }
    [[nodiscard]] Color* row(Coord y) noexcept { return pixels_.data() + y * size_.width; }
    [[nodiscard]] const Color* row(Coord y) const noexcept {
        return pixels_.data() + y * size_.width;
    }
    [[nodiscard]] ImageView view() noexcept;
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

/// Decodes a PNG, JPEG, BMP, GIF or WebP file, whatever its extension. Throws Error.
[[nodiscard]] Image load_image(const std::filesystem::path& file);
/// The same from memory; `name` appears in errors.
[[nodiscard]] Image decode_image(std::string_view bytes, const std::filesystem::path& name = {});
/// Writes a temporary file and renames it, so that a failure leaves an older file whole.
Saved save_png(const Image& image, const std::filesystem::path& file);

}  // namespace tilereel
