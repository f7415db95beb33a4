#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/model/pixel.hpp"

namespace tilereel {

/// How a sprite covers what lies below it. Up to `blended`, each can be drawn as a later one.
enum class Coverage : std::uint8_t {
    none,
    opaque,
    cut_out,  ///< Each pixel is either clear or opaque.
    blended,
    mixed,  ///< By a blend mode other than normal, so that it hides nothing.
};

/// The columns of a few rows of a sprite outside which those rows are clear.
struct VisibleColumns {
    static constexpr std::size_t rows = 4;
    static constexpr std::size_t step = 8;  ///< Both ends are multiples of it.
    std::uint16_t from = 0;
    std::uint16_t to = 0;
};

/// The size of the blocks in which a Mosaic draws overlapping cells.
constexpr Size block_size{16, 8};

/// How many pixels may be read past the last of a sprite that a SpriteBank keeps.
constexpr std::size_t readable_past_sprite = 32;

/// A sprite that is ready to draw: premultiplied, and in the target's channel order.
struct PreparedSprite {
    const Color* pixels = nullptr;  ///< Rows of `width`, with no gaps.
    std::int32_t x = 0;             ///< Relative to the item.
    std::int32_t y = 0;
    std::int32_t width = 0;
    std::int32_t height = 0;
    Coverage coverage = Coverage::none;
    Blend blend{};
    bool is_kept = false;  ///< Whether a SpriteBank has prepared it for good.
    bool is_tile = false;  ///< It has the size of a cell, and may be drawn in a row with others.
    /// Its pixels have straight alpha, and must go through tint_pixels() before they are drawn.
    bool is_untinted = false;
    /// If it is blended and has one alpha all over, the fraction_of_255() that it lets through.
    std::int16_t veil = 0;
    /// A sprite that is cut out or blended may have these, for each few rows.
    const VisibleColumns* visible_columns = nullptr;
    /// A sprite that is blended may have its pixels with straight alpha, too.
    const Color* straight = nullptr;
    /// A sprite that is made of whole blocks may say how each of them covers, row by row.
    const Coverage* blocks = nullptr;

    [[nodiscard]] Rect area() const noexcept { return {x, y, width, height}; }
};

/// A factor in units of 2^-15. Times any byte, and rounded, it gives that byte scaled() by `part`.
[[nodiscard]] std::int16_t fraction_of_255(std::uint8_t part) noexcept;

/// Copies `source` into `pixels` as those of a PreparedSprite, and returns how they cover. It is
/// compiled with the other vector code, in raster/raster.cpp.
Coverage prepare_pixels(const ImageView& source, bool blue_first, Color* pixels) noexcept;

/// Multiplies `count` straight pixels by `tint`, which is in their channel order, and premultiplies
/// them. `coverage` is that of the source, and that of the result is returned.
Coverage tint_pixels(const Color* source, std::size_t count, Coverage coverage, Color tint,
                     Color* pixels) noexcept;

}  // namespace tilereel
