#include "runtime/raster/compositor.hpp"

#include <hwy/cache_control.h>

#include <cstring>
#include <utility>

#include "runtime/drawlist/sprite_stages.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/pictures.hpp"

namespace tilereel {
namespace {

/// How many shards there is room for, for each block.
constexpr std::size_t usual_depth = 6;

void copy_rows(const ImageView& from, const ImageView& to) noexcept {
    for (Coord y = 0; y < from.size.height; ++y) {
        std::memcpy(pixel_at(to, 0, y), pixel_at(from, 0, y), from.size.width * sizeof(Color));
    }
}

}  // namespace

void Mosaic::reserve(Size area) {
    const std::size_t most =
        (area.width / block_size.width + 2) * (area.height / block_size.height + 2);
    stacks_.resize(std::max(stacks_.size(), most));
    shards_.resize(stacks_.size() * usual_depth);
}

void Mosaic::begin(const ImageView& pixels, const Rect& area, Point grid_origin) noexcept {
    pixels_ = pixels;
    corner_ = cell_corner(corner(area), grid_origin, block_size);
    lead_ = corner(area) - corner_;
    blocks_ = cells_touching(rect_at(lead_, area.size()), block_size).size();
    took_any_ = is_open_ = false;
}

void Mosaic::open(Stack each) noexcept {
    std::fill_n(stacks_.data(), blocks_.width * blocks_.height, each);
    count_ = each.depth();
    is_open_ = true;
}

void Mosaic::fill(Color color) noexcept {
    fill_.fill(is_blue_first(pixels_.format) ? red_and_blue_swapped(color) : color);
    shards_[0] = {fill_.data(), 0, 0, Coverage::opaque};
    open(Stack{}.under(0, Coverage::opaque));
}

inline bool Mosaic::add_blocks(const PreparedSprite& sprite, Point first) noexcept {
    const Coord columns = sprite.width >> 4;
    Rect own{0, 0, columns, sprite.height >> 3};
    if ((first.x | first.y | (blocks_.width - first.x - columns) |
         (blocks_.height - first.y - own.height)) < 0) {
        own = intersect(own, rect_at(Point{} - first, blocks_));
        if (own.empty()) {
            return true;
        }
    }
    // Copies, since a store to a shard might otherwise have changed them.
    const auto width = static_cast<std::uint16_t>(sprite.width);
    const Coord stride = blocks_.width;
    Shard* const shards = shards_.data();
    Stack* stacks = stacks_.data() + (first.y + own.y) * stride + first.x + own.x;
    const Coverage* coverages = sprite.blocks + own.y * columns + own.x;
    const Color* pixels = sprite.pixels + own.y * 8 * width + own.x * 16;
    std::uint32_t count = count_;
    std::uint32_t depths = 0;
    for (Coord rows = own.height;;
         stacks += stride, coverages += columns, pixels += Coord{8} * width) {
        Coord x = 0;
        do {
            if (const Coverage coverage = coverages[x]; coverage != Coverage::none) {
                const Stack below = stacks[x];
                shards[count] = {pixels + x * 16, below.top(), width, coverage};
                depths |= (stacks[x] = below.under(count++, coverage)).bits;
            }
        } while (++x < own.width);
        if (--rows == 0) {
            break;
        }
    }
    count_ = count;
    return (depths & Stack::deepest) == 0;
}

std::span<const DrawItem> Mosaic::add(std::span<const DrawItem> items,
                                      const PreparedSprite* prepared_sprites) noexcept {
    static_assert(block_size == Size{1 << 4, 1 << 3});
    if (shards_.size() >> (32 - Stack::top_shift) != 0) {
        return items;  // A stack could not name them all.
    }
    const std::size_t full = shards_.size() - stacks_.size();
    auto item = items.begin();
    for (; item != items.end() && !is_placed(item->sprite); ++item) {
        if (items.end() - item > 2 && !is_placed(item[2].sprite)) {
            hwy::Prefetch(prepared_sprites[item[2].sprite].blocks);
        }
        const PreparedSprite& sprite = prepared_sprites[item->sprite];
        const Point at = Point{item->x, item->y} + Point{sprite.x, sprite.y} - corner_;
        if (sprite.blocks == nullptr || ((at.x & 15) | (at.y & 7)) != 0) {
            break;
        }
        if (!is_open_) [[unlikely]] {
            open({});
        }
        if (!add_blocks(sprite, {at.x >> 4, at.y >> 3}) || count_ > full) [[unlikely]] {
            flush();
        }
    }
    took_any_ |= item != items.begin();
    return {item, items.end()};
}

void Mosaic::draw_cut(Point block) const noexcept {
    const Stack& stack = stacks_[block.y * blocks_.width + block.x];
    if (stack.depth() == 0) {
        return;
    }
    std::array<Color, block_size.width * block_size.height> spare;
    const ImageView whole{spare.data(), block_size, packed_stride(block_size.width),
                          pixels_.format};
    const Point at = Point{block.x * block_size.width, block.y * block_size.height} - lead_;
    const ImageView ours = whole.crop(rect_at(Point{} - at, pixels_.size));
    const ImageView theirs = pixels_.crop(rect_at(at, block_size));
    copy_rows(theirs, ours);
    draw_stacks({whole, {&stack, 1}, shards_.data()});
    copy_rows(ours, theirs);
}

void Mosaic::flush() noexcept {
    if (!std::exchange(is_open_, false)) {
        return;
    }
    const Coord from = lead_.x > 0 ? 1 : 0;
    for (Coord y = 0; y < blocks_.height; ++y) {
        const Coord top = y * block_size.height - lead_.y;
        const bool is_whole = top >= 0 && top + block_size.height <= pixels_.size.height;
        const Coord to = is_whole ? (lead_.x + pixels_.size.width) / block_size.width : 0;
        if (from > 0) {
            draw_cut({0, y});
        }
        if (from < to) {
            draw_stacks({pixels_.crop({from * block_size.width - lead_.x, top,
                                       (to - from) * block_size.width, block_size.height}),
                         std::span(stacks_).subspan(y * blocks_.width + from, to - from),
                         shards_.data()});
        }
        for (Coord x = std::max(from, to); x < blocks_.width; ++x) {
            draw_cut({x, y});
        }
    }
}

}  // namespace tilereel
