#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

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

/// Where the blocks of a sprite lie, from its item. It is one word, to be compared at once.
struct alignas(8) BlockShape {
    std::int16_t x = 0;
    std::int16_t y = 0;
    std::uint16_t width = 0;  ///< That of the sprite.
    std::uint8_t columns = 0;
    std::uint8_t rows = 0;

    [[nodiscard]] std::size_t count() const noexcept { return std::size_t{columns} * rows; }
    [[nodiscard]] std::uint64_t word() const noexcept {
        std::uint64_t bits = 0;
        std::memcpy(&bits, this, sizeof(bits));
        return bits;
    }
};

/// A sprite that is ready to draw: premultiplied, and in the target's channel order.
struct PreparedSprite {
    const Color* pixels = nullptr;  ///< Rows of `width`, with no gaps.
    std::int32_t x = 0;             ///< Relative to the item.
    std::int32_t y = 0;
    std::int32_t width = 0;
    std::int32_t height = 0;
    Coverage coverage = Coverage::none;
    Blend blend{};
    bool is_kept : 1 = false;  ///< Whether a SpriteBank has prepared it for good.
    /// Its pixels have straight alpha, and must go through tint_pixels() before they are drawn.
    bool is_untinted : 1 = false;
    /// Whether it has a clear rim, a block wide and high, so that it can be cut along any grid.
    bool has_margin : 1 = false;
    bool has_straight : 1 = false;  ///< Whether its pixels are followed by straight().
    /// If all its pixels that are not clear have one alpha below 255, the veil_of() that. Else 0.
    std::int16_t veil = 0;
    BlockShape shape{};  ///< All 0 unless it has `blocks`.
    /// A sprite that is made of whole blocks may say how each of them covers, row by row.
    const Coverage* blocks = nullptr;
    /// A sprite that is cut out or blended may have these, for each few rows.
    const VisibleColumns* visible_columns = nullptr;

    [[nodiscard]] Rect area() const noexcept { return {x, y, width, height}; }
    /// Its pixels with straight alpha, as they are over nothing.
    [[nodiscard]] const Color* straight() const noexcept { return pixels + Coord{width} * height; }
};

/// What a pixel of this alpha lets through, in units of 2^-15. Times any byte, and rounded, it
/// gives that byte scaled() by 255 - alpha.
[[nodiscard]] std::int16_t veil_of(std::uint8_t alpha) noexcept;

/// Copies `source` into `pixels` as those of a PreparedSprite, and returns how they cover. It is
/// compiled with the other vector code, in raster/raster.cpp.
Coverage prepare_pixels(const ImageView& source, bool blue_first, Color* pixels) noexcept;

/// Multiplies `count` straight pixels by `tint`, which is in their channel order, and premultiplies
/// them. `coverage` is that of the source, and that of the result is returned.
Coverage tint_pixels(const Color* source, std::size_t count, Coverage coverage, Color tint,
                     Color* pixels) noexcept;

}  // namespace tilereel
