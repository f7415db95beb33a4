#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "runtime/drawlist/prepared_sprite.hpp"
#include "tilereel/renderer.hpp"

namespace tilereel {

struct RasterJob {
    ImageView target;
    Rect clip;  ///< The part of the target that may be drawn on.
    std::span<const DrawItem> items;
    const PreparedSprite* prepared_sprites;  ///< By sprite id.
    Coord first_row = 0;                     ///< The y, among the items, of the target's first row.
};

/// One block of a sprite, in a stack of them. Only the lowest can be opaque.
struct Shard {
    const Color* pixels = nullptr;
    std::uint32_t below = 0;  ///< The index of the next shard down.
    std::uint16_t width = 0;  ///< The number of pixels from one row to the next.
    Coverage coverage = Coverage::none;
};

/// The shards that lie on one block. It is one word, since a frame adds to tens of thousands.
struct Stack {
    static constexpr std::uint32_t deepest = 32;
    static constexpr std::uint32_t blend_bit = 2 * deepest;
    static constexpr unsigned top_shift = 7;
    std::uint32_t bits = 0;

    /// The index of the highest shard.
    [[nodiscard]] std::uint32_t top() const noexcept { return bits >> top_shift; }
    [[nodiscard]] std::uint32_t depth() const noexcept { return bits % blend_bit; }
    [[nodiscard]] bool blends() const noexcept { return (bits & blend_bit) != 0; }
    /// With one more shard. It must not be of the `deepest` depth.
    [[nodiscard]] Stack under(std::uint32_t shard, Coverage coverage) const noexcept {
        const std::uint32_t kept = coverage == Coverage::opaque ? 0 : bits % (1U << top_shift);
        return {shard << top_shift | (kept + 1) | (coverage == Coverage::blended ? blend_bit : 0)};
    }
};

struct StackJob {
    ImageView target;  ///< One row of blocks.
    std::span<const Stack> stacks;
    const Shard* shards;

    /// Puts the shards of a stack into `order`, the lowest first.
    [[nodiscard]] std::span<const Shard*> upwards(
        const Stack& stack, std::array<const Shard*, Stack::deepest>& order) const noexcept {
        for (std::size_t level = stack.depth(), next = stack.top(); level > 0;
             next = shards[next].below) {
            order[--level] = &shards[next];
        }
        return {order.data(), stack.depth()};
    }
};

/// Draws a job's items with the widest vectors that this processor has.
void rasterize(const RasterJob& job) noexcept;
/// Draws them one pixel at a time. Every vector version must give the same result.
void rasterize_reference(const RasterJob& job) noexcept;

void draw_stacks(const StackJob& job) noexcept;
void draw_stacks_reference(const StackJob& job) noexcept;

void tint_pixels_reference(std::span<const Color> source, Color tint, Color* pixels) noexcept;
Coverage prepare_pixels_reference(const ImageView& source, bool blue_first, Color* pixels) noexcept;

}  // namespace tilereel
