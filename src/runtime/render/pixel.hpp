#pragma once

#include <cstdint>
#include <utility>

#include "tilereel/image.hpp"

// The arithmetic of one pixel. This is the reference that every SIMD path must equal.
namespace tilereel {

/// value * factor / 255, rounded to the nearest.
constexpr std::uint8_t scaled(unsigned value, unsigned factor) noexcept {
    return static_cast<std::uint8_t>(((value * factor + 128) * 257) >> 16U);
}

constexpr Color multiplied(Color color, Color by) noexcept {
    return {scaled(color.r, by.r), scaled(color.g, by.g), scaled(color.b, by.b),
            scaled(color.a, by.a)};
}

constexpr Color premultiplied(Color color) noexcept {
    return multiplied(color, {color.a, color.a, color.a, 255});
}

/// Premultiplying the result gives `color` back exactly.
constexpr Color straight(Color color) noexcept {
    if (color.a == 0 || color.a == 255) {
        return color;
    }
    const auto divided = [alpha = color.a](unsigned value) {
        return static_cast<std::uint8_t>((value * 255 + alpha / 2) / alpha);
    };
    return {divided(color.r), divided(color.g), divided(color.b), color.a};
}

/// `top` is premultiplied, and so are `bottom` and the result unless `bottom` is opaque.
constexpr Color over(Color top, Color bottom) noexcept {
    const auto channel = [rest = 255U - top.a](unsigned upper, unsigned lower) {
        return static_cast<std::uint8_t>(upper + scaled(lower, rest));
    };
    return {channel(top.r, bottom.r), channel(top.g, bottom.g), channel(top.b, bottom.b),
            channel(top.a, bottom.a)};
}

/// A premultiplied pixel over one of a target, whose alpha is straight if it has any.
constexpr Color blended(Color top, Color target, bool target_has_alpha) noexcept {
    if (!target_has_alpha || top.a == 0) {
        return over(top, target);
    }
    return straight(over(top, premultiplied(target)));
}

constexpr bool has_alpha(PixelFormat format) noexcept {
    return format == PixelFormat::rgba || format == PixelFormat::bgra;
}

constexpr bool is_blue_first(PixelFormat format) noexcept {
    return format == PixelFormat::bgra || format == PixelFormat::bgrx;
}

constexpr Color red_and_blue_swapped(Color color) noexcept {
    return {color.b, color.g, color.r, color.a};
}

inline Color* pixel_at(const ImageView& view, Coord x, Coord y) noexcept {
    return reinterpret_cast<Color*>(static_cast<std::uint8_t*>(view.pixels) + y * view.stride) + x;
}

}  // namespace tilereel
