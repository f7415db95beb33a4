#pragma once

#include <string_view>

#include "tilereel/image.hpp"

namespace tilereel {

/// The stride of 32-bit rows with no gap between them.
constexpr std::ptrdiff_t packed_stride(Coord width) noexcept {
    return static_cast<std::ptrdiff_t>(width * 4);
}
[[nodiscard]] std::string_view pixel_bytes(const Image& image) noexcept;

/// Copies `area`, which must lie in `source`, to `at`, repeating each pixel `scale` times in both
/// directions. What falls outside `target` is left out.
void copy_enlarged(const Image& source, const Rect& area, Image& target, Point at, Coord scale = 1);
/// Copies `area`, which must lie in `source`, over `place`, which must lie in `target`, taking the
/// nearest pixel.
void copy_stretched(const Image& source, const Rect& area, Image& target, const Rect& place);
/// A picture of this size, filled with copies of `image`. Its top left pixel is `from` in one.
[[nodiscard]] Image repeated(const Image& image, Size size, Point from = {});
/// Repeats the edge pixels of `area` outwards by `border`, which must fit in the image.
void extrude(Image& image, const Rect& area, Coord border);
/// Clears each opaque pixel that has the red, green and blue of `key`.
void clear_color(Image& image, Color key) noexcept;
/// The rectangle around the pixels of `area` that differ; `area` must lie in both.
[[nodiscard]] Rect differing_part(const Image& a, const Image& b, const Rect& area);

}  // namespace tilereel
