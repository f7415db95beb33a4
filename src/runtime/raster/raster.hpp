#pragma once

#include <cstdint>
#include <span>

#include "runtime/model/pixel.hpp"
#include "tilereel/renderer.hpp"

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
struct Slab {
    static constexpr std::size_t rows = 4;
    static constexpr std::size_t step = 8;  ///< Both ends are multiples of it.
    std::uint16_t from = 0;
    std::uint16_t to = 0;
};

/// The unit in which a Mosaic draws.
constexpr Size block_size{16, 8};

/// A sprite that is ready to draw: premultiplied, and in the target's channel order.
struct PreparedSprite {
    const Color* pixels = nullptr;  ///< Rows of `width`, with no gaps.
    std::int32_t x = 0;             ///< Relative to the item.
    std::int32_t y = 0;
    std::int32_t width = 0;
    std::int32_t height = 0;
    Coverage coverage = Coverage::none;
    Blend blend{};
    bool is_kept = false;         ///< By a SpriteBank, for good.
    const Slab* slabs = nullptr;  ///< Optional, for one that is cut out or blended.
    const Color* straight =
        nullptr;  ///< Optional, for one that is blended: straight() of each pixel.
    /// How each of its blocks covers, row by row. Optional, for one that is made of whole ones.
    const Coverage* blocks = nullptr;

    [[nodiscard]] Rect area() const noexcept { return {x, y, width, height}; }
};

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

/// Copies `source` into `pixels` as those of a PreparedSprite, and returns how they cover.
Coverage prepare_pixels(const ImageView& source, bool blue_first, Color* pixels) noexcept;
Coverage prepare_pixels_reference(const ImageView& source, bool blue_first, Color* pixels) noexcept;

}  // namespace tilereel
