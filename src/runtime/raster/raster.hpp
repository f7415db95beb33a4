#pragma once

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

/// Draws a job's items one by one, with the widest vectors that this processor has.
void rasterize(const RasterJob& job) noexcept;
/// Draws them one pixel at a time. Every vector version must give the same result.
void rasterize_reference(const RasterJob& job) noexcept;

void tint_pixels_reference(std::span<const Color> source, Color tint, Color* pixels) noexcept;
Coverage prepare_pixels_reference(const ImageView& source, bool blue_first, Color* pixels) noexcept;

}  // namespace tilereel
