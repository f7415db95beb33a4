#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "tilereel/image.hpp"

namespace tilereel {

/// A PNG of 8 bits a channel that is not interlaced, as nearly every sheet is.
struct PlainPng {
    Size size;
    int channels = 4;                  ///< 1 for a palette's indexes, 3 for RGB, or 4 for RGBA.
    std::array<Color, 256> palette{};  ///< With the alphas.
    std::string_view chunks;           ///< The rest of the file, from its first IDAT chunk on.
};

/// Its pixels, several times as quickly as libpng gives them. It returns nothing if the data is
/// not exactly what the header declares: libpng then says why, or makes allowances.
[[nodiscard]] std::optional<Image> unpack(const PlainPng& png);

}  // namespace tilereel
