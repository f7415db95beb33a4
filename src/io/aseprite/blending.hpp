#pragma once

#include <cstdint>
#include <span>

#include "tilereel/image.hpp"

namespace tilereel::aseprite {

/// The blend modes of Aseprite's layers, by their numbers in a file.
enum class Blend : std::uint8_t {
    normal,
    multiply,
    screen,
    overlay,
    darken,
    lighten,
    color_dodge,
    color_burn,
    hard_light,
    soft_light,
    difference,
    exclusion,
    hue,
    saturation,
    color,
    luminosity,
    addition,
    subtract,
    divide,
};

/// a * b / 255, rounded. `a` may be negative.
[[nodiscard]] constexpr int scaled_by(int a, int b) noexcept {
    const int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

/// Puts the pixels of `top` on as many at `bottom`. The rounding is that of Aseprite's exports.
void blend_row(std::span<const Color> top, Color* bottom, Blend blend, int opacity) noexcept;

}  // namespace tilereel::aseprite
