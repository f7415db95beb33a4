#pragma once

#include <cstddef>
#include <cstdint>

#include "tilereel/image.hpp"

namespace tilereel {

constexpr std::ptrdiff_t pixel_bytes(PixelFormat format) noexcept {
    return format == PixelFormat::rgb || format == PixelFormat::bgr ? 3 : 4;
}

constexpr std::ptrdiff_t step_of(const ImageView& view) noexcept {
    return view.step != 0 ? view.step : pixel_bytes(view.format);
}

inline std::uint8_t* bytes_at(const ImageView& view, Point at) noexcept {
    return static_cast<std::uint8_t*>(view.pixels) + at.y * view.stride + at.x * step_of(view);
}

/// For code that takes an ImageView because it also serves targets. It must only be read.
inline ImageView as_source(const ConstImageView& view) noexcept {
    return {const_cast<void*>(view.pixels), view.size, view.stride, view.format, 0, view.step};
}

/// Whether a view has four bytes a pixel, side by side. Only such a view is drawn on directly.
constexpr bool is_plain(const ImageView& view) noexcept {
    return pixel_bytes(view.format) == 4 && step_of(view) == 4;
}

/// The format of four bytes that has the same channels.
constexpr PixelFormat plain_format(PixelFormat format) noexcept {
    if (pixel_bytes(format) == 4) {
        return format;
    }
    return format == PixelFormat::rgb ? PixelFormat::rgbx : PixelFormat::bgrx;
}

}  // namespace tilereel
