#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "tilereel/image.hpp"
#include "tilereel/map.hpp"

// The arithmetic of one pixel. This is the reference that every SIMD path must equal.
namespace tilereel {

/// How a sprite is combined with what lies below it.
struct Blend {
    BlendMode mode = BlendMode::normal;
    /// For `add`: the opacity, which the sprite's pixels also hold. Tiled fades a sum after it has
    /// clamped it, so a pixel gets no more than this share of the way to white.
    std::uint8_t ceiling = 255;
    friend bool operator==(Blend, Blend) = default;
};

/// Rounded to the nearest. `product` is at most 255 * 255.
constexpr std::uint8_t divided_by_255(unsigned product) noexcept {
    return static_cast<std::uint8_t>(((product + 128) * 257) >> 16U);
}

constexpr std::uint8_t scaled(unsigned value, unsigned factor) noexcept {
    return divided_by_255(value * factor);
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

/// Both are premultiplied, and so is the result. Where either is clear, it is the other.
constexpr Color mixed(Color top, Color bottom, Blend blend) noexcept {
    if (blend.mode == BlendMode::normal) {
        return over(top, bottom);
    }
    const auto channel = [&](unsigned upper, unsigned lower) {
        if (blend.mode == BlendMode::multiply) {
            return divided_by_255(lower * (upper + 255 - top.a) + upper * (255 - bottom.a));
        }
        return static_cast<std::uint8_t>(
            blend.mode == BlendMode::add
                ? lower + std::min<unsigned>(upper, scaled(255 - lower, blend.ceiling))
                : upper + scaled(lower, 255 - upper));
    };
    return {channel(top.r, bottom.r), channel(top.g, bottom.g), channel(top.b, bottom.b),
            channel(top.a, bottom.a)};
}

/// As blended(), for a mode other than normal.
constexpr Color mixed_into(Color top, Color target, bool target_has_alpha, Blend blend) noexcept {
    if (top.a == 0) {
        return target;
    }
    return target_has_alpha ? straight(mixed(top, premultiplied(target), blend))
                            : mixed(top, {target.r, target.g, target.b, 255}, blend);
}

constexpr Color red_and_blue_swapped(Color color) noexcept {
    return {color.b, color.g, color.r, color.a};
}

/// Of a view that is_plain().
inline Color* pixel_at(const ImageView& view, Coord x, Coord y) noexcept {
    return reinterpret_cast<Color*>(static_cast<std::uint8_t*>(view.pixels) + y * view.stride) + x;
}

}  // namespace tilereel
