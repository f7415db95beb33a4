#pragma once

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
    std::uint32_t above = 0;  ///< The next shard's index; 0 is none.
    std::uint16_t width = 0;  ///< The number of pixels from one row to the next.
    Coverage coverage = Coverage::none;
};

struct StackJob {
    ImageView target;               ///< One row of blocks.
    std::span<const Shard> stacks;  ///< For each block, a head whose `above` is its lowest shard.
    const Shard* shards;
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
