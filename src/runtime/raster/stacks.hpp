#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "tilereel/image.hpp"

namespace tilereel {

/// Pixels that are laid on a Compositor's grid: a sprite's, the fill, or the target's own.
struct GridSource {
    const Color* pixels = nullptr;
    std::ptrdiff_t stride = 0;  ///< In bytes, as is `start`.
    std::ptrdiff_t start = 0;   ///< Where the grid's corner would be, from `pixels`.
    std::int16_t veil = 0;      ///< See PreparedSprite::veil.

    /// The first byte of a pixel of the grid that it holds.
    [[nodiscard]] const std::byte* at(Point pixel) const noexcept {
        return reinterpret_cast<const std::byte*>(pixels) +
               (start + pixel.y * stride + pixel.x * std::ptrdiff_t{sizeof(Color)});
    }
};

/// The sources that lie on one block: a base, and up to four shards over it. It is one word, since
/// a frame adds to tens of thousands.
struct Stack {
    /// A source's number times two, plus one if its block has translucent pixels. A base also
    /// counts as translucent if it has clear ones.
    using Part = std::uint64_t;
    static constexpr unsigned part_bits = 12;
    static constexpr std::size_t deepest = 4;
    static constexpr std::size_t most_sources = 1U << (part_bits - 1);
    // These two are the floor, which lies under every block. No source has the number 0.
    static constexpr std::size_t target_source = 1;
    static constexpr std::size_t fill_source = 2;
    static constexpr Part target = 2 * target_source + 1;

    std::uint64_t parts = target;  ///< The top one is in the lowest bits.

    [[nodiscard]] bool has_more_shards_than(std::size_t count) const noexcept {
        return parts >> (count + 1) * part_bits != 0;
    }
    [[nodiscard]] std::size_t depth() const noexcept {
        return (std::bit_width(parts) - 1) / part_bits;
    }
    /// These two ask about the part that has `above` others over it.
    [[nodiscard]] std::size_t source(std::size_t above) const noexcept {
        return (parts >> (above * part_bits + 1)) % most_sources;
    }
    [[nodiscard]] bool is_translucent(std::size_t above) const noexcept {
        return (parts >> above * part_bits & 1U) != 0;
    }
};

/// Some blocks of one row of a grid. The target's edges may cut them on any side.
struct StackJob {
    ImageView target;  ///< The rows that it has of these blocks.
    Point corner;      ///< Where that starts on the grid.
    Coord left;        ///< Where the first block starts on the grid.
    Coord block_width;
    std::span<const Stack> stacks;
    const GridSource* sources;
};

/// Draws the stacks with the widest vectors that this processor has.
void draw_stacks(const StackJob& job) noexcept;
/// Draws them one pixel at a time. Every vector version must give the same result.
void draw_stacks_reference(const StackJob& job) noexcept;

}  // namespace tilereel
