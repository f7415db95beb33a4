#pragma once

#include <array>
#include <span>
#include <vector>

#include "runtime/drawlist/prepared_sprite.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/raster/stacks.hpp"
#include "tilereel/renderer.hpp"

namespace tilereel {

/// Sorts sprites into the blocks of one grid, and then draws each block's stack at once. So a pixel
/// of the target is written once, and what an opaque block hides is never read. It reuses its
/// buffers.
///
/// It is open from begin() until flush(). A row of tiles opens it again, on the grid of that row.
class Compositor {
public:
    /// `block` is the SpriteBank::block_size() of the sprites that it will be given.
    explicit Compositor(Size block) : block_(block) {}

    /// Makes room for any area of this size.
    void reserve(Size area);
    /// Starts on `area`, whose memory is `pixels`. The area and `grid_origin` are in the view.
    void begin(const ImageView& pixels, const Rect& area, Point grid_origin) noexcept;
    /// Replaces the whole area with one colour. It must come first.
    void fill(Color color) noexcept;
    /// Takes items for as long as they lie on the grid, and returns the rest.
    [[nodiscard]] std::span<const DrawItem> add(std::span<const DrawItem> items,
                                                const PreparedSprite* prepared_sprites) noexcept;
    /// Takes a sprite at an item's position, if it has a margin.
    [[nodiscard]] bool add_with_margin(const PreparedSprite& sprite, Point at) noexcept;
    /// Draws what it holds, which must come before any other drawing into the area.
    void flush() noexcept {
        if (is_open_) {
            draw_all();
        }
    }

private:
    /// The most items that add_row() takes at a time.
    static constexpr std::size_t longest_row = 128;
    /// Sprites of one shape at one height.
    struct Row {
        Coord top;  ///< In blocks, as are the `lefts`.
        BlockShape shape;
        std::size_t count;
        std::array<std::int32_t, longest_row> lefts;
        std::array<const PreparedSprite*, longest_row> sprites;
    };

    void open(Point grid_origin) noexcept;
    /// Takes the first of `items`, and those after it that have its y and a sprite of its shape.
    /// Returns how many it took.
    [[nodiscard]] std::size_t add_row(std::span<const DrawItem> items,
                                      const PreparedSprite* prepared_sprites) noexcept;
    /// As add_row(), for as long as opaque sprites of one block lie side by side from `block` on.
    [[nodiscard]] std::size_t add_ground(std::span<const DrawItem> items,
                                         const PreparedSprite* prepared_sprites,
                                         Point block) noexcept;
    /// Calls visit(stack, index in the row, coverage) for the blocks that the area has of a row.
    /// The sprites have so many `columns` and `rows` of blocks, where those are not 0.
    template <Coord columns, Coord rows, typename Visit>
    void for_each_block(const Row& row, const Visit& visit) noexcept;
    /// Lays a row of sprites of 2 x 2 blocks, whose sources are numbered from `source` on.
    void push_diamonds(const Row& row, std::size_t source) noexcept;
    /// Makes sure that so many more sources have room.
    void make_room(std::size_t count) noexcept;
    /// Lays a block of the source with this number on a stack.
    void push(Stack& stack, std::size_t source, Coverage coverage) noexcept;
    /// Draws `count` blocks of one row, and leaves the target as their base.
    void draw_from(Point block, Coord count) noexcept;
    void draw_early(const Stack& stack) noexcept;
    void draw_all() noexcept;

    Size block_;
    // 2^32 over the block's sides, since a division at each item would show.
    Point inverse_{ceil_div(Coord{1} << 32, block_.width), ceil_div(Coord{1} << 32, block_.height)};
    ImageView pixels_;
    Rect area_;
    Point corner_;  // Of the first block, in the view.
    Size count_;    // Of the blocks that touch the area.
    Rect changed_;  // The blocks outside it have only the target.
    bool is_open_ = false;
    bool is_on_nothing_ = false;  // The fill has no bit set, and the target has alpha.
    std::vector<Stack> stacks_;   // By block, row by row.
    std::vector<GridSource> sources_;
    std::size_t source_count_ = 0;
    std::vector<Color> fill_;  // One row of the grid.
};

}  // namespace tilereel
