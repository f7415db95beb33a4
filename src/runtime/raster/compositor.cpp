#include "runtime/raster/compositor.hpp"

#include <hwy/base.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "runtime/drawlist/sprite_stages.hpp"
#include "runtime/model/build.hpp"
#include "runtime/model/pixel.hpp"

namespace tilereel {
namespace {

constexpr std::ptrdiff_t color_bytes = sizeof(Color);

/// The source of a sprite that is so wide, and whose top left pixel lies `at` a place on the grid.
GridSource source_of(const PreparedSprite& sprite, Coord width, Point at) {
    return {sprite.pixels, static_cast<std::ptrdiff_t>(width * color_bytes),
            static_cast<std::ptrdiff_t>(-(at.y * width + at.x) * color_bytes), sprite.veil};
}

/// The quotient, if the divisor whose `inverse` this is leaves no remainder.
Coord divided(Coord value, Coord inverse) { return (value * inverse + (Coord{1} << 31)) >> 32; }

}  // namespace

void Compositor::reserve(Size area) {
    const Size most{area.width / block_.width + 2, area.height / block_.height + 2};
    stacks_.resize(std::max<std::size_t>(stacks_.size(), most.width * most.height));
    fill_.resize(std::max<std::size_t>(fill_.size(), most.width * block_.width));
    sources_.resize(Stack::most_sources);
}

void Compositor::begin(const ImageView& pixels, const Rect& area, Point grid_origin) noexcept {
    pixels_ = pixels;
    area_ = area;
    open(grid_origin);
}

void Compositor::open(Point grid_origin) noexcept {
    corner_ = cell_corner(corner(area_), grid_origin, block_);
    const Point lead = corner(area_) - corner_;
    count_ = cells_touching(rect_at(lead, area_.size()), block_).size();
    changed_ = {};
    sources_[Stack::target_source] = {
        pixel_at(pixels_, 0, 0), pixels_.stride,
        static_cast<std::ptrdiff_t>(-lead.y * pixels_.stride - lead.x * color_bytes)};
    sources_[Stack::fill_source] = {fill_.data()};
    source_count_ = Stack::fill_source + 1;
    is_open_ = true;
}

void Compositor::fill(Color color) noexcept {
    const Color ordered = is_blue_first(pixels_.format) ? red_and_blue_swapped(color) : color;
    if (fill_.back() != ordered || fill_.front() != ordered) {
        std::ranges::fill(fill_, ordered);
    }
    std::fill_n(stacks_.begin(), count_.width * count_.height,
                Stack{2 * Stack::fill_source + (color.a < 255 ? 1 : 0)});
    changed_ = rect_at({}, count_);
    is_on_nothing_ = color == Color{} && has_alpha(pixels_.format);
}

void Compositor::make_room(std::size_t count) noexcept {
    if (source_count_ + count > Stack::most_sources) {
        draw_all();
        open(corner_);
    }
}

HWY_INLINE void Compositor::push(Stack& stack, std::size_t source, Coverage coverage) noexcept {
    // By coverage. A sprite's blocks follow no pattern that a branch could be foreseen by.
    static constexpr std::array<std::uint64_t, 4> shifts{1, 0, 1U << Stack::part_bits,
                                                         1U << Stack::part_bits};
    static constexpr std::array<std::uint64_t, 4> masks{~0ULL, 1, 1, 0};
    static_assert(static_cast<int>(Coverage::none) == 0 &&
                  static_cast<int>(Coverage::blended) == 3);
    if (stack.has_more_shards_than(Stack::deepest - 1) && coverage > Coverage::opaque)
        [[unlikely]] {
        draw_early(stack);
    }
    const auto kind = static_cast<std::size_t>(coverage);
    stack.parts = stack.parts * shifts[kind] + ((2 * source + 1) & ~masks[kind]);
}

HWY_NOINLINE std::size_t Compositor::add_ground(std::span<const DrawItem> items,
                                                const PreparedSprite* prepared_sprites,
                                                Point block) noexcept {
    const BlockShape shape = prepared_sprites[items[0].sprite].shape;
    const std::uint64_t word = prepared_sprites[items[0].sprite].shape.word();
    const Coord side = block_.width;
    const Point first{block.x * side, block.y * block_.height};
    const Point start{items[0].x, items[0].y};
    GridSource* const sources = &sources_[source_count_];
    Stack* const stacks = &stacks_[block.y * count_.width + block.x];
    const Stack::Part first_part = 2 * source_count_;
    const auto most = std::min<std::size_t>(items.size(), count_.width - block.x);
    std::size_t count = 0;
    for (Coord x = 0; count < most; ++count, x += side) {
        const DrawItem item = items[count];
        if (Point{item.x, item.y} != start + Point{x, 0} || is_placed(item.sprite)) {
            break;
        }
        const PreparedSprite& sprite = prepared_sprites[item.sprite];
        if (sprite.shape.word() != word || sprite.coverage != Coverage::opaque) {
            break;
        }
        sources[count] = source_of(sprite, shape.width, first + Point{x, 0});
        stacks[count].parts = first_part + 2 * count;
    }
    source_count_ += count;
    changed_ = unite(changed_, rect_at(block, {static_cast<Coord>(count), 1}));
    return count;
}

template <Coord columns, Coord rows, typename Visit>
HWY_NOINLINE HWY_FLATTEN void Compositor::for_each_block(const Row& row,
                                                         const Visit& visit) noexcept {
    const Coord width = columns != 0 ? columns : row.shape.columns;
    const Coord skipped = rows != 0 ? 0 : std::max<Coord>(0, -row.top);
    const Coord height =
        rows != 0 ? rows : std::min<Coord>(row.shape.rows, count_.height - row.top) - skipped;
    const Coord stride = count_.width;
    Stack* const stacks = &stacks_[(row.top + skipped) * stride];
    for (std::size_t index = 0, count = row.count; index < count; ++index) {
        const Coord left = row.lefts[index];
        const PreparedSprite& sprite = *row.sprites[index];
        const Coverage* const coverages =
            columns * rows == 1 ? &sprite.coverage : sprite.blocks + skipped * width;
        const auto visit_columns = [&](Coord from, Coord to) {
            HWY_UNROLL(2)
            for (Coord y = 0; y < height; ++y) {
                HWY_UNROLL(2)
                for (Coord x = from; x < to; ++x) {
                    visit(stacks[y * stride + left + x], index, coverages[y * width + x]);
                }
            }
        };
        if (columns != 0 && left >= 0 && left <= stride - width) [[likely]] {
            visit_columns(0, columns);
        } else {
            visit_columns(std::max<Coord>(0, -left), std::min(width, stride - left));
        }
    }
}

HWY_NOINLINE void Compositor::push_diamonds(const Row& row, std::size_t source) noexcept {
    constexpr std::array diamond{Coverage::cut_out, Coverage::cut_out, Coverage::cut_out,
                                 Coverage::cut_out};
    const Coord width = count_.width;
    Stack* const upper = &stacks_[row.top * width];
    Stack* const lower = upper + width;
    for (std::size_t index = 0, count = row.count; index < count; ++index, ++source) {
        const Coord left = row.lefts[index];
        const Coverage* const coverages = row.sprites[index]->blocks;
        if (left >= 0 && left + 1 < width && std::memcmp(coverages, diamond.data(), 4) == 0) {
            const std::array parts{upper[left].parts, upper[left + 1].parts, lower[left].parts,
                                   lower[left + 1].parts};
            if (!Stack{parts[0] | parts[1] | parts[2] | parts[3]}.has_more_shards_than(
                    Stack::deepest - 1)) [[likely]] {
                upper[left].parts = parts[0] << Stack::part_bits | 2 * source;
                upper[left + 1].parts = parts[1] << Stack::part_bits | 2 * source;
                lower[left].parts = parts[2] << Stack::part_bits | 2 * source;
                lower[left + 1].parts = parts[3] << Stack::part_bits | 2 * source;
                continue;
            }
        }
        for (Coord x = std::max<Coord>(0, -left); x < std::min<Coord>(2, width - left); ++x) {
            push(upper[left + x], source, coverages[x]);
            push(lower[left + x], source, coverages[2 + x]);
        }
    }
}

HWY_NOINLINE std::size_t Compositor::add_row(std::span<const DrawItem> items,
                                             const PreparedSprite* prepared_sprites) noexcept {
    const PreparedSprite& model = prepared_sprites[items[0].sprite];
    const BlockShape shape = model.shape;
    const std::int32_t y = items[0].y;
    const Point shift = Point{shape.x, shape.y} - corner_;
    const Point at = Point{items[0].x, y} + shift;
    const Point block{divided(at.x, inverse_.x), divided(at.y, inverse_.y)};
    if (block.x * block_.width != at.x || block.y * block_.height != at.y) {
        return 0;
    }
    make_room(2 * longest_row);
    items = items.first(std::min(items.size(), longest_row));
    const Coord side = block_.width;
    const auto starts_ground = [=, end = items.data() + items.size()](
                                   const DrawItem& item, const PreparedSprite& sprite) {
        constexpr Coord ahead = 7;
        return !is_built_small && sprite.coverage == Coverage::opaque && shape.count() == 1 &&
               end - &item > ahead && (&item)[ahead].x == item.x + ahead * side;
    };
    if (starts_ground(items[0], model) && rect_at({}, count_).contains(block)) {
        return add_ground(items, prepared_sprites, block);
    }

    // Some processors let no load pass a store whose address is still unknown. So the items are
    // looked up first, and the stacks are changed in a second pass.
    Row row;
    const std::uint64_t word = model.shape.word();
    const Coord inverse = inverse_.x;
    const std::size_t first = source_count_;
    GridSource* const sources = &sources_[first];
    Coord least = block.x;
    Coord most = block.x;
    std::size_t count = 0;
    for (const DrawItem& item : items) {
        if (item.y != y || is_placed(item.sprite)) {
            break;
        }
        const PreparedSprite& sprite = prepared_sprites[item.sprite];
        const Coord x = item.x + shift.x;
        const Coord left = divided(x, inverse);
        if (left * side != x || sprite.shape.word() != word ||
            (starts_ground(item, sprite) && count > 0)) {
            break;
        }
        least = std::min(least, left);
        most = std::max(most, left);
        sources[count] = source_of(sprite, shape.width, {x, at.y});
        row.lefts[count] = static_cast<std::int32_t>(left);
        row.sprites[count++] = &sprite;
    }
    const Rect reach =
        intersect({least, block.y, most - least + shape.columns, shape.rows}, rect_at({}, count_));
    if (reach.empty()) {
        return count;
    }
    changed_ = unite(changed_, reach);
    source_count_ += count;
    row.top = block.y;
    row.shape = shape;
    row.count = count;

    const auto lay = [this, first](Stack& stack, std::size_t index, Coverage coverage) {
        push(stack, first + index, coverage);
    };
    if (is_on_nothing_ && !is_built_small) {
        source_count_ += count;
        for_each_block<0, 0>(row, [&](Stack& stack, std::size_t index, Coverage coverage) {
            if (stack.parts != 2 * Stack::fill_source + 1 || coverage != Coverage::blended ||
                !row.sprites[index]->has_straight) {
                return lay(stack, index, coverage);
            }
            sources[count + index] = sources[index];
            sources[count + index].pixels = row.sprites[index]->straight();
            stack.parts = 2 * (first + count + index) + 1;
        });
    } else if (!is_built_small && shape.count() == 1) {
        for_each_block<1, 1>(row, lay);
    } else if (!is_built_small && shape.columns == 2 && shape.rows == 2 && reach.height == 2) {
        push_diamonds(row, first);
    } else if (!is_built_small && shape.columns == 2) {
        for_each_block<2, 0>(row, lay);
    } else {
        for_each_block<0, 0>(row, lay);
    }
    return count;
}

std::span<const DrawItem> Compositor::add(std::span<const DrawItem> items,
                                          const PreparedSprite* prepared_sprites) noexcept {
    // Fewer tiles are drawn sooner one by one, since a flush passes over the blocks between them.
    constexpr std::size_t shortest_row = 8;
    while (!items.empty() && !is_placed(items[0].sprite)) {
        const PreparedSprite& sprite = prepared_sprites[items[0].sprite];
        const bool is_row = items.size() >= shortest_row && items[shortest_row - 1].y == items[0].y;
        if (sprite.blocks == nullptr || !(is_open_ || is_row)) {
            break;
        }
        if (!is_open_) {
            open(Point{items[0].x, items[0].y} + corner(sprite.area()));
        }
        const std::size_t count = add_row(items, prepared_sprites);
        if (count == 0) {
            break;
        }
        items = items.subspan(count);
    }
    return items;
}

bool Compositor::add_with_margin(const PreparedSprite& sprite, Point at) noexcept {
    if (!is_open_ || !sprite.has_margin) {
        return false;
    }
    make_room(1);
    const Rect own = moved(sprite.area(), at - corner_);
    const Rect inner{own.x + block_.width, own.y + block_.height, own.width - 2 * block_.width,
                     own.height - 2 * block_.height};
    const Rect taken = intersect(cells_touching(inner, block_), rect_at({}, count_));
    changed_ = unite(changed_, taken);
    const std::size_t source = source_count_++;
    sources_[source] = source_of(sprite, own.width, corner(own));
    for_each_point(taken, [&, stride = count_.width, stacks = stacks_.data()](Point block) {
        push(stacks[block.y * stride + block.x], source, Coverage::blended);
    });
    return true;
}

void Compositor::draw_from(Point block, Coord count) noexcept {
    const Point lead = corner(area_) - corner_;
    const Coord top = std::max(lead.y, block.y * block_.height);
    const Coord bottom = (block.y + 1) * block_.height;
    const std::span stacks = std::span(stacks_).subspan(block.y * count_.width + block.x, count);
    draw_stacks({pixels_.crop({0, top - lead.y, area_.width, bottom - top}),
                 {lead.x, top},
                 block.x * block_.width,
                 block_.width,
                 stacks,
                 sources_.data()});
    std::ranges::fill(stacks, Stack{});
}

HWY_NOINLINE void Compositor::draw_early(const Stack& stack) noexcept {
    const Coord index = &stack - stacks_.data();
    draw_from({index % count_.width, index / count_.width}, 1);
}

void Compositor::draw_all() noexcept {
    for (Coord row = changed_.y; row < changed_.bottom(); ++row) {
        draw_from({changed_.x, row}, changed_.width);
    }
    is_open_ = is_on_nothing_ = false;
}

}  // namespace tilereel
