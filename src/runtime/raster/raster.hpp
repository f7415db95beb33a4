#pragma once

#include <cstdint>
#include <span>

#include "runtime/drawlist/prepared_sprite.hpp"
#include "tilereel/renderer.hpp"

namespace tilereel {

struct RasterJob {
    ImageView target;
    Rect clip;  ///< Within the target.
    std::span<const DrawItem> items;
    const PreparedSprite* prepared_sprites;  ///< By sprite id.
    Coord first_row = 0;  ///< The target's first row is this one of the items and the clip.
};

/// One block of a sprite, in a stack of them. Only the lowest can be opaque.
struct Shard {
    const Color* pixels = nullptr;
    std::uint32_t above = 0;  ///< The next shard's index; 0 is none.
    std::uint16_t width = 0;  ///< From one row to the next.
    Coverage coverage = Coverage::none;
};

struct StackJob {
    ImageView target;               ///< One row of blocks.
    std::span<const Shard> stacks;  ///< For each of them, one whose `above` is its lowest.
    const Shard* shards;
};

/// With the widest vectors that this processor has.
void rasterize(const RasterJob& job) noexcept;
/// One pixel at a time. It defines the result.
void rasterize_reference(const RasterJob& job) noexcept;

void draw_stacks(const StackJob& job) noexcept;
void draw_stacks_reference(const StackJob& job) noexcept;

Coverage prepare_pixels_reference(const ImageView& source, bool blue_first, Color* pixels) noexcept;

}  // namespace tilereel
