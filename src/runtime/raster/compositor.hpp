#pragma once

#include <array>
#include <vector>

#include "runtime/raster/raster.hpp"

namespace tilereel {

/// Draws tiles that overlap, such as diamonds and hexagons. It cuts them into the blocks of one
/// grid, and then draws each block's stack at once. So a pixel of the target is written once, and
/// what an opaque block hides is never read. It reuses its buffers.
class Mosaic {
public:
    /// Makes room for any area of this size.
    void reserve(Size area);
    /// Starts on `area`, whose memory is `pixels`. The area and `grid_origin` are in the view.
    void begin(const ImageView& pixels, const Rect& area, Point grid_origin) noexcept;
    /// Replaces the whole area with one colour.
    void fill(Color color) noexcept;
    /// Takes items for as long as they lie on the grid, and returns the rest.
    [[nodiscard]] std::span<const DrawItem> add(std::span<const DrawItem> items,
                                                const PreparedSprite* prepared_sprites) noexcept;
    /// Whether it has taken an item since begin().
    [[nodiscard]] bool took_any() const noexcept { return took_any_; }
    /// Draws what it holds, which must come before any other drawing into the area.
    void flush() noexcept;

private:
    /// Gives every block the same stack, whose shards are the first.
    void open(Stack each) noexcept;
    /// Stacks a sprite's blocks from `first` on. Returns whether every stack can take another.
    [[nodiscard]] bool add_blocks(const PreparedSprite& sprite, Point first) noexcept;
    /// Draws a block that the area's edge cuts.
    void draw_cut(Point block) const noexcept;

    ImageView pixels_;
    Point corner_;  // The corner of the first block, in the view.
    Point lead_;    // The step from that corner to the area's.
    Size blocks_;
    bool took_any_ = false;
    bool is_open_ = false;
    std::uint32_t count_ = 0;  // The number of shards in use.
    std::vector<Shard> shards_;
    std::vector<Stack> stacks_;  // By block, row by row.
    std::array<Color, block_size.width> fill_;
};

}  // namespace tilereel
