#include "runtime/drawlist/sprite_preparer.hpp"

#include <algorithm>
#include <limits>

#include "runtime/model/arithmetic.hpp"

namespace tilereel {
namespace {

/// Sprites are trimmed in steps of the widest vector, since a narrower one costs as much.
constexpr Coord vector_pixels = 16;
constexpr Coord small_pixels = vector_pixels * vector_pixels;
/// A strip blends a tile of up to this size as it is sooner than its visible part by itself.
constexpr Coord small_tile_pixels = Coord{24} * 24;
constexpr auto group_rows = static_cast<Coord>(VisibleColumns::rows);
constexpr auto column_step = static_cast<Coord>(VisibleColumns::step);

std::size_t lines_for(Coord bytes) { return ceil_div(bytes, sizeof(CacheLine)); }

/// The smallest rectangle of whole blocks around an area.
Rect in_whole_blocks(const Rect& area) {
    const Rect blocks = cells_touching(area, block_size);
    return {blocks.x * block_size.width, blocks.y * block_size.height,
            blocks.width * block_size.width, blocks.height * block_size.height};
}

void class_blocks(const Color* pixels, Size size, Coverage* blocks) {
    for_each_point(cells_touching(rect_at({}, size), block_size), [&](Point block) {
        const Color* row =
            pixels + block.y * block_size.height * size.width + block.x * block_size.width;
        unsigned common = 255;
        unsigned any = 0;
        unsigned partial = 0;
        for (Coord y = 0; y < block_size.height; ++y, row += size.width) {
            for (const Color pixel : std::span(row, block_size.width)) {
                common &= pixel.a;
                any |= pixel.a;
                partial |= pixel.a + 1U;
            }
        }
        const Coverage uneven = (partial & 0xFEU) != 0 ? Coverage::blended : Coverage::cut_out;
        *blocks++ = any == 0 ? Coverage::none : (common == 255 ? Coverage::opaque : uneven);
    });
}

/// The PreparedSprite::veil of pixels that are blended.
std::int16_t veil_of(std::span<const Color> pixels) {
    const bool is_even =
        std::ranges::adjacent_find(pixels, std::not_equal_to(), &Color::a) == pixels.end();
    return is_even ? fraction_of_255(static_cast<std::uint8_t>(255 - pixels[0].a))
                   : std::int16_t{0};
}

}  // namespace

std::int16_t fraction_of_255(std::uint8_t part) noexcept {
    const auto is_exact = [&](int factor) {
        for (int byte = 0; byte < 256; ++byte) {
            if ((byte * factor + (1 << 14)) >> 15 !=
                scaled(static_cast<std::uint8_t>(byte), part)) {
                return false;
            }
        }
        return true;
    };
    // If the nearest is not exact, then one beside it is.
    int factor = std::max(0, (part * 257 + 1) / 2 - 1);
    while (!is_exact(factor)) {
        ++factor;
    }
    return static_cast<std::int16_t>(factor);
}

void SpritePreparer::sample(const Request& request) {
    const Size size = request.area.size();
    row_.resize(size.width);
    pixels_.resize(std::max<std::size_t>(pixels_.size(), size.width * size.height));
    extents_.resize(size.height);
    any_clear_ = any_translucent_ = false;
    const auto shows = [](Color pixel) { return pixel.a != 0; };
    SpriteStyle style = request.style;
    style.tint = request.is_untinted ? SpriteStyle{}.tint : style.tint;
    for (Coord y = 0; y < size.height; ++y) {
        sample_straight_row(request.picture, style, corner(request.area) + Point{0, y}, row_);
        Color* const prepared = &pixels_[y * size.width];
        if (request.is_untinted) {
            std::ranges::transform(row_, prepared, [&](Color pixel) {
                const Color ordered = request.blue_first ? red_and_blue_swapped(pixel) : pixel;
                return shows(pixel) ? ordered : Color{};
            });
        } else {
            prepare_pixels({row_.data(), {size.width, 1}}, request.blue_first, prepared);
        }
        const auto first = std::find_if(row_.begin(), row_.end(), shows);
        const auto last = std::find_if(row_.rbegin(), std::reverse_iterator(first), shows).base();
        extents_[y] = {first - row_.begin(), last - row_.begin()};
        unsigned common = 255;
        unsigned partial = 0;  // Has bits where an alpha was neither 0 nor 255.
        std::for_each(first, last, [&](Color pixel) {
            common &= pixel.a;
            partial |= pixel.a + 1U;
        });
        any_clear_ |= common != 255;
        any_translucent_ |= (partial & 0xFEU) != 0;
    }
}

Rect SpritePreparer::visible_part(Size size, bool by_blocks) const noexcept {
    Rect box;
    for (Coord y = 0; y < size.height; ++y) {
        box = unite(box, {extents_[y].from, y, extents_[y].to - extents_[y].from, 1});
    }
    if (by_blocks && !box.empty()) {
        return in_whole_blocks(box);
    }
    box.width = std::min(size.width, ceil_div(box.width, vector_pixels) * vector_pixels);
    box.x = std::min(box.x, size.width - box.width);
    return box;
}

void SpritePreparer::find_visible_columns(const Rect& part,
                                          VisibleColumns* visible_columns) const noexcept {
    for (Coord top = part.y; top < part.bottom(); top += group_rows) {
        Rect box;
        for (Coord y = top; y < std::min(top + group_rows, part.bottom()); ++y) {
            box = unite(box, {extents_[y].from - part.x, y, extents_[y].to - extents_[y].from, 1});
        }
        *visible_columns++ =
            box.empty()
                ? VisibleColumns{}
                : VisibleColumns{
                      static_cast<std::uint16_t>(box.x / column_step * column_step),
                      static_cast<std::uint16_t>(ceil_div(box.right(), column_step) * column_step)};
    }
}

PreparedSprite SpritePreparer::prepare(const Request& request,
                                       const std::function<CacheLine*(std::size_t)>& take) {
    const Size size = request.area.size();
    sample(request);
    const bool has_blocks = request.for_mosaic && in_whole_blocks(request.area) == request.area &&
                            request.style.blend.mode == BlendMode::normal &&
                            size.width <= std::numeric_limits<std::uint16_t>::max();
    Rect part = visible_part(size, has_blocks);
    if (part.empty()) {
        return {};
    }
    // Sprites of one size make loops of one length, which saves more than trimming a small one.
    const bool is_small =
        size.width * size.height <=
        (request.is_tile && !request.for_mosaic ? small_tile_pixels : small_pixels);
    part = is_small ? rect_at({}, size) : part;
    const Coord sampled_width = part.width;
    const bool is_solid =
        !any_clear_ && std::all_of(&extents_[part.y], &extents_[part.y] + part.height,
                                   [&](Extent row) { return row.to - row.from == part.width; });
    Coverage coverage = any_translucent_ ? Coverage::blended : Coverage::cut_out;
    coverage = is_solid ? Coverage::opaque : coverage;
    coverage = request.style.blend.mode != BlendMode::normal ? Coverage::mixed : coverage;
    const bool lets_through = coverage == Coverage::cut_out || coverage == Coverage::blended;
    const bool has_columns = lets_through && !is_small && part.width * part.height > small_pixels &&
                             part.width < std::numeric_limits<std::int16_t>::max();
    const bool has_straight =
        request.is_tile && !request.is_untinted && coverage == Coverage::blended;
    part.width = has_columns ? ceil_div(part.width, column_step) * column_step : part.width;

    const Coord count = part.width * part.height;
    const std::size_t picture_lines = lines_for(count * 4);
    const std::size_t columns_at = picture_lines * (has_straight ? 2 : 1);
    const Coord column_bytes = has_columns ? ceil_div(part.height, group_rows) * 4 : 0;
    const Coord block_bytes = has_blocks ? count / (block_size.width * block_size.height) : 0;
    CacheLine* const lines = take(columns_at + lines_for(column_bytes + block_bytes));
    auto* const pixels = reinterpret_cast<Color*>(lines);
    for (Coord y = 0; y < part.height; ++y) {
        Color* const end = std::copy_n(&pixels_[(part.y + y) * size.width + part.x], sampled_width,
                                       pixels + y * part.width);
        std::fill_n(end, part.width - sampled_width, Color{});
    }
    auto* const over_nothing =
        has_straight ? reinterpret_cast<Color*>(lines + picture_lines) : nullptr;
    if (has_straight) {
        std::transform(pixels, pixels + count, over_nothing, straight);
    }
    auto* const visible_columns =
        has_columns ? reinterpret_cast<VisibleColumns*>(lines + columns_at) : nullptr;
    if (has_columns) {
        find_visible_columns(part, visible_columns);
    }
    auto* const blocks =
        has_blocks ? reinterpret_cast<Coverage*>(lines + columns_at) + column_bytes : nullptr;
    if (has_blocks) {
        class_blocks(pixels, part.size(), blocks);
    }
    if (pixels_.size() > 1 << 16) {
        pixels_ = std::vector<Color>();
    }
    const bool may_be_veil = has_columns && coverage == Coverage::blended && !request.is_untinted;
    const auto narrow = [](Coord value) { return static_cast<std::int32_t>(value); };
    return {pixels,
            narrow(request.area.x + part.x),
            narrow(request.area.y + part.y),
            narrow(part.width),
            narrow(part.height),
            coverage,
            request.style.blend,
            false,
            request.is_tile,
            request.is_untinted,
            may_be_veil ? veil_of({pixels, pixels + count}) : std::int16_t{0},
            visible_columns,
            over_nothing,
            blocks};
}

}  // namespace tilereel
