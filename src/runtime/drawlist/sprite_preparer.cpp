#include "runtime/drawlist/sprite_preparer.hpp"

#include <algorithm>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/build.hpp"

namespace tilereel {
namespace {

/// Sprites are trimmed in steps of the widest vector, since a narrower one costs as much.
constexpr Coord vector_pixels = 16;
constexpr Coord small_pixels = vector_pixels * vector_pixels;
/// A tile of up to this size is drawn whole sooner than its visible columns are.
constexpr Coord small_tile_pixels = Coord{24} * 24;
/// A translucent sprite of this size or more gets a margin.
constexpr Size large_size{96, 96};
constexpr auto group_rows = static_cast<Coord>(VisibleColumns::rows);
constexpr auto column_step = static_cast<Coord>(VisibleColumns::step);

std::size_t lines_for(Coord bytes) { return ceil_div(bytes, sizeof(CacheLine)); }

bool is_small(const SpritePreparer::Request& request) {
    return request.area.width * request.area.height <=
           (request.is_tile ? small_tile_pixels : small_pixels);
}

/// Says how each of `count` blocks covers. The rows of `pixels` are `width` apart.
void class_blocks(const Color* pixels, Coord width, Size block, Size count, Coverage* blocks) {
    for_each_point(rect_at({}, count), [&](Point index) {
        const Color* row = pixels + index.y * block.height * width + index.x * block.width;
        unsigned common = 255;
        unsigned any = 0;
        unsigned partial = 0;
        for (Coord y = 0; y < block.height; ++y) {
            for (const Color pixel : std::span(row + y * width, block.width)) {
                common &= pixel.a;
                any |= pixel.a;
                partial |= pixel.a + 1U;
            }
        }
        const Coverage uneven = (partial & 0xFEU) != 0 ? Coverage::blended : Coverage::cut_out;
        *blocks++ = any == 0 ? Coverage::none : (common == 255 ? Coverage::opaque : uneven);
    });
}

std::int16_t find_veil(std::uint8_t alpha) {
    const auto rest = static_cast<std::uint8_t>(255 - alpha);
    const auto is_exact = [&](int factor) {
        for (int byte = 0; byte < 256; ++byte) {
            if ((byte * factor + (1 << 14)) >> 15 !=
                scaled(static_cast<std::uint8_t>(byte), rest)) {
                return false;
            }
        }
        return true;
    };
    // If the nearest is not exact, then one beside it is.
    int factor = std::max(0, (rest * 257 + 1) / 2 - 1);
    while (!is_exact(factor)) {
        ++factor;
    }
    return static_cast<std::int16_t>(factor);
}

/// The alpha of all the pixels that are not clear, if they have one. Otherwise 255.
std::uint8_t even_alpha_of(std::span<const Color> pixels) {
    const std::uint8_t first = std::ranges::find_if(pixels, &Color::a)->a;
    const auto is_like = [&](Color pixel) { return pixel.a == 0 || pixel.a == first; };
    return std::ranges::all_of(pixels, is_like) ? first : std::uint8_t{255};
}

}  // namespace

std::int16_t veil_of(std::uint8_t alpha) noexcept {
    thread_local std::pair<std::uint8_t, std::int16_t> last{255, 0};  // A layer's tiles share one.
    if (last.first != alpha) {
        last = {alpha, find_veil(alpha)};
    }
    return last.second;
}

RowExtent visible_extent(std::span<const Color> row) noexcept {
    const auto shows = [](Color pixel) { return pixel.a != 0; };
    const auto first = std::ranges::find_if(row, shows);
    const auto last = std::find_if(row.rbegin(), std::reverse_iterator(first), shows).base();
    return {first - row.begin(), last - row.begin()};
}

void SpritePreparer::sample(const Request& request) {
    const Size size = request.area.size();
    row_.resize(size.width);
    pixels_.resize(std::max<std::size_t>(pixels_.size(), size.width * size.height));
    extents_.resize(size.height);
    any_clear_ = any_translucent_ = false;
    SpriteStyle style = request.style;
    style.tint = request.is_untinted ? SpriteStyle{}.tint : style.tint;
    for (Coord y = 0; y < size.height; ++y) {
        sample_straight_row(request.picture, style, corner(request.area) + Point{0, y}, row_);
        Color* const prepared = &pixels_[y * size.width];
        if (request.is_untinted) {
            std::ranges::transform(row_, prepared, [&](Color pixel) {
                const Color ordered = request.blue_first ? red_and_blue_swapped(pixel) : pixel;
                return pixel.a != 0 ? ordered : Color{};
            });
        } else {
            prepare_pixels({row_.data(), {size.width, 1}}, request.blue_first, prepared);
        }
        const auto [from, to] = extents_[y] = visible_extent(row_);
        unsigned common = 255;
        unsigned partial = 0;  // Has bits where an alpha was neither 0 nor 255.
        std::for_each(row_.begin() + from, row_.begin() + to, [&](Color pixel) {
            common &= pixel.a;
            partial |= pixel.a + 1U;
        });
        any_clear_ |= common != 255;
        any_translucent_ |= (partial & 0xFEU) != 0;
    }
}

Rect SpritePreparer::visible_part(const Request& request,
                                  const std::optional<Point>& grid_origin) const noexcept {
    const Size size = request.area.size();
    Rect box;
    for (Coord y = 0; y < size.height; ++y) {
        box = unite(box, {extents_[y].from, y, extents_[y].to - extents_[y].from, 1});
    }
    if (box.empty()) {
        return {};
    }
    // Sprites of one size make loops of one length, which saves more than trimming a small one.
    box = is_small(request) ? rect_at({}, size) : box;
    if (grid_origin) {
        return in_whole_cells(box, *grid_origin - corner(request.area), request.block);
    }
    box.width = std::min(size.width, ceil_div(box.width, vector_pixels) * vector_pixels);
    box.x = std::min(box.x, size.width - box.width);
    return box;
}

Coverage SpritePreparer::coverage_of(const Rect& part) const noexcept {
    bool is_solid = !any_clear_;
    for (Coord y = part.y; is_solid && y < part.bottom(); ++y) {
        is_solid = extent_of(y).to - extent_of(y).from == part.width;
    }
    return is_solid ? Coverage::opaque : any_translucent_ ? Coverage::blended : Coverage::cut_out;
}

void SpritePreparer::copy_part(Size size, const Rect& part, Color* pixels) const noexcept {
    const Rect sampled = intersect(part, rect_at({}, size));
    if (sampled != part) {
        std::fill_n(pixels, part.width * part.height, Color{});
    }
    for (Coord y = sampled.y; y < sampled.bottom(); ++y) {
        std::copy_n(&pixels_[y * size.width + sampled.x], sampled.width,
                    pixels + (y - part.y) * part.width + (sampled.x - part.x));
    }
}

void SpritePreparer::find_visible_columns(const Rect& part,
                                          VisibleColumns* visible_columns) const noexcept {
    for (Coord top = part.y; top < part.bottom(); top += group_rows) {
        Rect box;
        for (Coord y = top; y < std::min(top + group_rows, part.bottom()); ++y) {
            const auto [from, to] = extent_of(y);
            box = unite(box, {from - part.x, y, to - from, 1});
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
    const Size block = request.block;
    sample(request);
    const bool is_normal = request.style.blend.mode == BlendMode::normal;
    // A BlockShape and VisibleColumns hold small numbers.
    const Rect reach = grown({}, 1 << 13);
    const bool is_narrow = unite(reach, request.area) == reach;
    const bool composes = !block.empty() && is_normal && is_narrow;
    const bool has_blocks = composes && request.grid_origin && size.width / block.width < 250 &&
                            size.height / block.height < 250;
    Rect part = visible_part(request, has_blocks ? request.grid_origin : std::nullopt);
    if (part.empty()) {
        return {};
    }
    PreparedSprite made{.coverage = is_normal ? coverage_of(part) : Coverage::mixed,
                        .blend = request.style.blend,
                        .is_untinted = request.is_untinted};
    made.has_margin = composes && made.coverage == Coverage::blended && !request.is_tile &&
                      !request.style.is_turned() && part.width >= large_size.width &&
                      part.height >= large_size.height;
    if (made.has_margin) {
        part = {part.x - block.width, part.y - block.height, part.width + 2 * block.width,
                part.height + 2 * block.height};
    }
    const Size blocks =
        has_blocks ? Size{part.width / block.width, part.height / block.height} : Size{};
    const bool lets_through =
        made.coverage == Coverage::cut_out || made.coverage == Coverage::blended;
    const bool has_columns =
        lets_through && !is_small(request) && is_narrow && part.width * part.height > small_pixels;
    made.has_straight = !is_built_small && request.is_tile && has_blocks && !request.is_untinted &&
                        made.coverage == Coverage::blended;
    part.width = has_columns ? ceil_div(part.width, column_step) * column_step : part.width;

    const Coord count = part.width * part.height;
    const std::size_t columns_at = lines_for(count * (made.has_straight ? 8 : 4));
    const Coord column_bytes = has_columns ? ceil_div(part.height, group_rows) * 4 : 0;
    CacheLine* const lines =
        take(columns_at + lines_for(column_bytes + blocks.width * blocks.height));
    auto* const pixels = reinterpret_cast<Color*>(lines);
    copy_part(size, part, pixels);
    made.pixels = pixels;
    made.x = static_cast<std::int32_t>(request.area.x + part.x);
    made.y = static_cast<std::int32_t>(request.area.y + part.y);
    made.width = static_cast<std::int32_t>(part.width);
    made.height = static_cast<std::int32_t>(part.height);
    if (made.has_straight) {
        std::transform(pixels, pixels + count, pixels + count, straight);
    }
    if (!is_built_small && composes && made.coverage == Coverage::blended && !request.is_untinted) {
        made.veil = veil_of(even_alpha_of({pixels, pixels + count}));
    }
    if (has_columns) {
        auto* const visible_columns = reinterpret_cast<VisibleColumns*>(lines + columns_at);
        find_visible_columns(part, visible_columns);
        made.visible_columns = visible_columns;
    }
    if (has_blocks) {
        auto* const coverages = reinterpret_cast<Coverage*>(lines + columns_at) + column_bytes;
        if (made.coverage == Coverage::opaque || blocks == Size{1, 1}) {
            std::fill_n(coverages, blocks.width * blocks.height, made.coverage);
        } else {
            class_blocks(pixels, part.width, block, blocks, coverages);
        }
        made.blocks = coverages;
        made.shape = {static_cast<std::int16_t>(made.x), static_cast<std::int16_t>(made.y),
                      static_cast<std::uint16_t>(made.width),
                      static_cast<std::uint8_t>(blocks.width),
                      static_cast<std::uint8_t>(blocks.height)};
    }
    if (pixels_.size() > 1 << 17) {
        pixels_ = std::vector<Color>();
    }
    return made;
}

}  // namespace tilereel
