#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "tilereel/geometry.hpp"

namespace tilereel {

/// Consecutive rows of a PNG, which are filtered and compressed apart from the others.
struct PngStrip {
    /// Each line is a zero and a packed row. The first holds the row above the strip, or zeros.
    std::string lines;
    std::size_t line_bytes = 0;
    int bits_per_pixel = 0;
    Size picture;  ///< The whole, whose size decides how much effort is spent.
};

struct PackedStrip {
    std::string blocks;          ///< See deflate.hpp.
    std::uint32_t checksum = 0;  ///< Adler-32 of the filtered lines.
    std::size_t length = 0;      ///< Of the filtered lines.
};

/// Uses the filter that does best on samples, and overwrites the lines. The result depends on
/// nothing but the strip.
[[nodiscard]] PackedStrip pack_strip(PngStrip& strip);

}  // namespace tilereel
