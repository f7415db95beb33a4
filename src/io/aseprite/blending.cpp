#include "io/aseprite/blending.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>

// The formulas are those of the W3C's Compositing and Blending, in whole numbers where they can be.
namespace tilereel::aseprite {
namespace {

Color from_levels(int red, int green, int blue, int alpha) noexcept {
    return {static_cast<std::uint8_t>(red), static_cast<std::uint8_t>(green),
            static_cast<std::uint8_t>(blue), static_cast<std::uint8_t>(alpha)};
}

/// part / whole as a level, and at most 255.
int share_of(int part, int whole) noexcept {
    return part == 0 ? 0 : std::min(255, (part * 255 + whole / 2) / std::max(1, whole));
}

int screened(int bottom, int top) noexcept { return bottom + top - scaled_by(bottom, top); }

int hard_lit(int level, int light) noexcept {
    return light < 128 ? scaled_by(level, 2 * light) : screened(level, 2 * light - 255);
}

int soft_lit(int bottom, int top) noexcept {
    const double level = bottom / 255.0;
    const double light = 2 * (top / 255.0) - 1;
    const double lifted =
        level <= 0.25 ? ((16 * level - 12) * level + 4) * level : std::sqrt(level);
    const double change = light <= 0 ? level * (1 - level) : lifted - level;
    return static_cast<int>(std::lround(255 * (level + light * change)));
}

int blended_level(int bottom, int top, Blend blend) noexcept {
    switch (blend) {
        case Blend::multiply: return scaled_by(bottom, top);
        case Blend::screen: return screened(bottom, top);
        case Blend::overlay: return hard_lit(top, bottom);
        case Blend::darken: return std::min(bottom, top);
        case Blend::lighten: return std::max(bottom, top);
        case Blend::color_dodge: return share_of(bottom, 255 - top);
        case Blend::color_burn: return 255 - share_of(255 - bottom, top);
        case Blend::hard_light: return hard_lit(bottom, top);
        case Blend::soft_light: return soft_lit(bottom, top);
        case Blend::difference: return std::abs(bottom - top);
        case Blend::exclusion: return bottom + top - 2 * scaled_by(bottom, top);
        case Blend::addition: return std::min(255, bottom + top);
        case Blend::subtract: return std::max(0, bottom - top);
        case Blend::divide: return share_of(bottom, top);
        default: return top;
    }
}

/// Red, green and blue from 0 to 1.
using Shade = std::array<double, 3>;

Shade shade_of(Color color) noexcept { return {color.r / 255.0, color.g / 255.0, color.b / 255.0}; }

double luminosity_of(const Shade& shade) noexcept {
    return 0.3 * shade[0] + 0.59 * shade[1] + 0.11 * shade[2];
}

Shade with_saturation_of(Shade shade, const Shade& model) noexcept {
    const auto [least, most] = std::ranges::minmax(shade);
    const double wanted = std::ranges::max(model) - std::ranges::min(model);
    for (double& level : shade) {
        level = most > least ? (level - least) * wanted / (most - least) : 0;
    }
    return shade;
}

Shade with_luminosity_of(Shade shade, const Shade& model) noexcept {
    const double shift = luminosity_of(model) - luminosity_of(shade);
    for (double& level : shade) {
        level += shift;
    }
    const double grey = luminosity_of(shade);
    const auto [least, most] = std::ranges::minmax(shade);
    for (double& level : shade) {
        if (least < 0 && grey > least) {
            level = grey + (level - grey) * grey / (grey - least);
        }
        if (most > 1 && most > grey) {
            level = grey + (level - grey) * (1 - grey) / (most - grey);
        }
    }
    return shade;
}

Shade blended_shade(const Shade& bottom, const Shade& top, Blend blend) noexcept {
    switch (blend) {
        case Blend::hue: return with_luminosity_of(with_saturation_of(top, bottom), bottom);
        case Blend::saturation: return with_luminosity_of(with_saturation_of(bottom, top), bottom);
        case Blend::color: return with_luminosity_of(top, bottom);
        default: return with_luminosity_of(bottom, top);
    }
}

/// The colour that the mode gives where both pixels are opaque. It has the alpha of `top`.
Color blended_color(Color bottom, Color top, Blend blend) noexcept {
    if (blend < Blend::hue || blend > Blend::luminosity) {
        return from_levels(blended_level(bottom.r, top.r, blend),
                           blended_level(bottom.g, top.g, blend),
                           blended_level(bottom.b, top.b, blend), top.a);
    }
    const Shade shade = blended_shade(shade_of(bottom), shade_of(top), blend);
    const auto level = [&](int index) { return static_cast<int>(255 * shade[index]); };
    return from_levels(level(0), level(1), level(2), top.a);
}

/// `top` over `bottom`, which is not clear.
Color laid_over(Color bottom, Color top) noexcept {
    const int alpha = screened(bottom.a, top.a);
    const auto level = [&](int from, int to) { return from + (to - from) * top.a / alpha; };
    return from_levels(level(bottom.r, top.r), level(bottom.g, top.g), level(bottom.b, top.b),
                       alpha);
}

Color moved_towards(Color from, Color to, int share) noexcept {
    const auto level = [&](int start, int end) { return start + scaled_by(end - start, share); };
    return from_levels(level(from.r, to.r), level(from.g, to.g), level(from.b, to.b), from.a);
}

}  // namespace

void blend_row(std::span<const Color> top, Color* bottom, Blend blend, int opacity) noexcept {
    for (Color above : top) {
        Color& below = *bottom++;
        above.a = static_cast<std::uint8_t>(scaled_by(above.a, opacity));
        if (above.a == 0) {
            continue;
        }
        if (below.a == 0 || (above.a == 255 && blend == Blend::normal)) {
            below = above;
        } else if (blend == Blend::normal) {
            below = laid_over(below, above);
        } else {
            // The clearer the lower pixel is, the less the mode counts.
            const Color full = laid_over(below, blended_color(below, above, blend));
            below = moved_towards(moved_towards(laid_over(below, above), full, below.a), full,
                                  scaled_by(below.a, above.a));
        }
    }
}

}  // namespace tilereel::aseprite
