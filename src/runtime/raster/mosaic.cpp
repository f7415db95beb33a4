#include "runtime/raster/mosaic.hpp"

#include <cstring>
#include <numeric>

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
    tops_.resize(std::max(tops_.size(), most));
    shards_.resize(tops_.size() * usual_depth);
}

void Mosaic::begin(const ImageView& pixels, const Rect& area, Point grid_origin) noexcept {
    pixels_ = pixels;
    corner_ = cell_corner(corner(area), grid_origin, block_size);
    lead_ = corner(area) - corner_;
    blocks_ = cells_touching(rect_at(lead_, area.size()), block_size).size();
    took_any_ = false;
    count_ = 0;
}

void Mosaic::open() noexcept {
    count_ = block_count();
    for (std::uint32_t block = 0; block < block_count(); ++block) {
        shards_[block].above = 0;
        tops_[block] = block;
    }
}

void Mosaic::fill(Color color) noexcept {
    fill_.fill(is_blue_first(pixels_.format) ? red_and_blue_swapped(color) : color);
    const std::uint32_t blocks = block_count();
    for (std::uint32_t block = 0; block < blocks; ++block) {
        shards_[block].above = tops_[block] = blocks + block;
        shards_[blocks + block] = {fill_.data(), 0, 0, Coverage::opaque};
    }
    count_ = 2 * blocks;
}

std::span<const DrawItem> Mosaic::add(std::span<const DrawItem> items,
                                      const PreparedSprite* prepared_sprites) noexcept {
    static_assert(block_size == Size{1 << 4, 1 << 3});
    // Copies, since a store to a shard might otherwise have changed them.
    const Point corner = corner_;
    const Size blocks = blocks_;
    Shard* const shards = shards_.data();
    std::uint32_t* const tops = tops_.data();
    const std::size_t full = shards_.size() - tops_.size();
    auto item = items.begin();
    for (; item != items.end() && !is_placed(item->sprite); ++item) {
        const PreparedSprite& sprite = prepared_sprites[item->sprite];
        const Point at = Point{item->x, item->y} + Point{sprite.x, sprite.y} - corner;
        if (sprite.blocks == nullptr || ((at.x & 15) | (at.y & 7)) != 0) {
            break;
        }
        if (count_ == 0 || count_ > full) [[unlikely]] {
            flush();
            open();
        }
        const Point first{at.x >> 4, at.y >> 3};
        const Coord columns = sprite.width >> 4;
        const Point from{std::max<Coord>(0, -first.x), std::max<Coord>(0, -first.y)};
        const Point to{std::min(columns, blocks.width - first.x),
                       std::min<Coord>(sprite.height >> 3, blocks.height - first.y)};
        const Coverage* const coverages = sprite.blocks;
        const Color* const pixels = sprite.pixels;
        const auto width = static_cast<std::uint16_t>(sprite.width);
        std::uint32_t count = count_;
        for (Coord y = from.y; y < to.y; ++y) {
            for (Coord x = from.x; x < to.x; ++x) {
                if (const Coverage own = coverages[y * columns + x]; own != Coverage::none) {
                    const Coord block = (first.y + y) * blocks.width + first.x + x;
                    shards[own == Coverage::opaque ? block : tops[block]].above = count;
                    shards[count] = {pixels + y * 8 * width + x * 16, 0, width, own};
                    tops[block] = count++;
                }
            }
        }
        count_ = count;
    }
    took_any_ |= item != items.begin();
    return {item, items.end()};
}

void Mosaic::draw_cut(Point block) const noexcept {
    const Shard& stack = shards_[block.y * blocks_.width + block.x];
    if (stack.above == 0) {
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
    if (count_ == 0) {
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
                         std::span(shards_).subspan(y * blocks_.width + from, to - from),
                         shards_.data()});
        }
        for (Coord x = std::max(from, to); x < blocks_.width; ++x) {
            draw_cut({x, y});
        }
    }
    count_ = 0;
}

}  // namespace tilereel
