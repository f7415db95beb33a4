#include "render/raster.hpp"

#include "render/pixel.hpp"

// Highway compiles this file once for each instruction set, by including it.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/raster.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tilereel::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

void rasterize_items(const RasterJob& job) { rasterize_reference(job); }

#else

namespace hn = hwy::HWY_NAMESPACE;

using Pixel = std::uint32_t;
constexpr std::size_t widest = 16;

/// A rectangle of a stamp and the same rectangle of the target.
struct Block {
    const Color* source;
    std::ptrdiff_t source_width;
    std::uint8_t* target;
    std::ptrdiff_t stride;
    std::ptrdiff_t width;
    std::ptrdiff_t height;
};

HWY_NOINLINE void blend_translucent(const Color* source, Color* target, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) {
        target[index] = blended(source[index], target[index], true);
    }
}

template <class D>
HWY_INLINE hn::Vec<D> blend_over(D d, hn::Vec<D> top, hn::Vec<D> bottom) {
    const hn::Repartition<std::uint16_t, D> d16;
    const auto rest = hn::ShiftRight<24>(hn::Not(top));
    const auto factor = hn::BitCast(d16, hn::Or(rest, hn::ShiftLeft<16>(rest)));
    const auto half = hn::Set(d16, 128);
    const auto by_255 = hn::Set(d16, 257);
    const auto pairs = hn::BitCast(d16, bottom);
    const auto even = hn::Mul(hn::And(pairs, hn::Set(d16, 0xFF)), factor);
    const auto odd = hn::Mul(hn::ShiftRight<8>(pairs), factor);
    const auto kept = hn::Or(hn::MulHigh(hn::Add(even, half), by_255),
                             hn::ShiftLeft<8>(hn::MulHigh(hn::Add(odd, half), by_255)));
    return hn::Add(top, hn::BitCast(d, kept));
}

template <class D>
HWY_INLINE hn::Vec<D> cut_over(D d, hn::Vec<D> top, hn::Vec<D> bottom) {
    return hn::IfThenElse(hn::Eq(top, hn::Zero(d)), bottom, top);
}

template <Coverage coverage, bool target_alpha, class D>
HWY_INLINE void put(D d, const Color* source, Color* target) {
    auto* into = reinterpret_cast<Pixel*>(target);
    const auto top = hn::LoadU(d, reinterpret_cast<const Pixel*>(source));
    if constexpr (coverage == Coverage::opaque) {
        hn::StoreU(top, d, into);
    } else if constexpr (coverage == Coverage::cut_out) {
        hn::StoreU(cut_over(d, top, hn::LoadU(d, into)), d, into);
    } else {
        const auto bottom = hn::LoadU(d, into);
        if (target_alpha &&
            HWY_UNLIKELY(!hn::AllTrue(d, hn::Eq(hn::ShiftRight<24>(bottom), hn::Set(d, 255))))) {
            return blend_translucent(source, target, hn::Lanes(d));
        }
        hn::StoreU(blend_over(d, top, bottom), d, into);
    }
}

/// Draws the columns that fill whole vectors, and passes the rest to vectors half as wide.
template <Coverage coverage, bool target_alpha, std::size_t most = widest>
HWY_INLINE void draw(Block block) {
    const hn::CappedTag<Pixel, most> d;
    const auto lanes = static_cast<std::ptrdiff_t>(hn::Lanes(d));
    const std::ptrdiff_t filled = block.width & -lanes;
    const Color* source = block.source;
    std::uint8_t* target = block.target;
    if (filled == lanes) {
        for (std::ptrdiff_t y = 0; y < block.height; ++y) {
            put<coverage, target_alpha>(d, source + y * block.source_width,
                                        reinterpret_cast<Color*>(target + y * block.stride));
        }
    } else if (filled > 0) {
        for (std::ptrdiff_t y = 0; y < block.height; ++y) {
            for (std::ptrdiff_t x = 0; x < filled; x += lanes) {
                put<coverage, target_alpha>(
                    d, source + y * block.source_width + x,
                    reinterpret_cast<Color*>(target + y * block.stride) + x);
            }
        }
    }
    if constexpr (hn::MaxLanes(d) > 1) {
        if (filled < block.width) {
            block.source += filled;
            block.target += filled * 4;
            block.width -= filled;
            draw<coverage, target_alpha, hn::MaxLanes(d) / 2>(block);
        }
    }
}

HWY_INLINE void draw_any(Coverage coverage, bool target_alpha, const Block& block) {
    if (coverage == Coverage::opaque) {
        draw<Coverage::opaque, false>(block);
    } else if (coverage == Coverage::cut_out) {
        draw<Coverage::cut_out, false>(block);
    } else if (target_alpha) {
        draw<Coverage::blended, true>(block);
    } else {
        draw<Coverage::blended, false>(block);
    }
}

HWY_NOINLINE void draw_clipped(const RasterJob& job, const Stamp& stamp, Coord item_x,
                               Coord item_y) {
    const Coord x = item_x + stamp.x;
    const Coord y = item_y + stamp.y;
    const Rect part = intersect({x, y, stamp.width, stamp.height}, job.clip);
    if (!part.empty()) {
        draw_any(stamp.coverage, has_alpha(job.target.format),
                 {stamp.pixels + (part.y - y) * stamp.width + (part.x - x), stamp.width,
                  reinterpret_cast<std::uint8_t*>(pixel_at(job.target, part.x, part.y)),
                  job.target.stride, part.width, part.height});
    }
}

/// `result` is `stamp` over the opaque pixels `under`, which may be the same memory.
HWY_INLINE void compose(const Stamp& stamp, const Color* under, Color* result,
                        std::ptrdiff_t count) {
    const hn::CappedTag<Pixel, widest> d;
    const auto lanes = static_cast<std::ptrdiff_t>(hn::Lanes(d));
    const auto* top = reinterpret_cast<const Pixel*>(stamp.pixels);
    const auto* bottom = reinterpret_cast<const Pixel*>(under);
    auto* into = reinterpret_cast<Pixel*>(result);
    if (stamp.coverage == Coverage::blended) {
        for (std::ptrdiff_t at = 0; at < count; at += lanes) {
            hn::StoreU(blend_over(d, hn::LoadU(d, top + at), hn::LoadU(d, bottom + at)), d,
                       into + at);
        }
    } else {
        for (std::ptrdiff_t at = 0; at < count; at += lanes) {
            hn::StoreU(cut_over(d, hn::LoadU(d, top + at), hn::LoadU(d, bottom + at)), d,
                       into + at);
        }
    }
}

/// Opaque tiles side by side, and whatever lies on them. Layers are blended in a buffer that stays
/// in the cache, so that each row of the target is written once, in order, and never read.
class Strip {
public:
    [[nodiscard]] static bool starts_with(const Stamp& stamp) {
        return stamp.coverage == Coverage::opaque && stamp.x == 0 && stamp.y == 0 &&
               stamp.width % 8 == 0 && stamp.width <= 64 && stamp.height <= 64;
    }

    /// Draws from `first` for as long as the items fit this pattern, and returns the next.
    const DrawItem* draw(const RasterJob& job, const DrawItem* first, const DrawItem* end) {
        const Stamp& base = job.stamps[first->sprite];
        area_ = {first->x, first->y, 0, base.height};
        width_ = base.width;
        const DrawItem* next = take_tiles(job.stamps, first, end);
        if (area_.y >= job.clip.bottom() || area_.bottom() <= job.clip.y) {
            return next;
        }
        next = take_overlays(job.stamps, next, end);
        write(job);
        return next;
    }

private:
    static constexpr std::ptrdiff_t most_tiles = 64;
    static constexpr std::ptrdiff_t buffer_pixels = 16384;

    const DrawItem* take_tiles(const Stamp* stamps, const DrawItem* item, const DrawItem* end) {
        std::ptrdiff_t count = 0;
        for (Coord x = area_.x; item != end && count < most_tiles; ++item, ++count, x += width_) {
            const Stamp& stamp = stamps[item->sprite];
            if (item->x != x || item->y != area_.y || stamp.coverage != Coverage::opaque ||
                stamp.width != width_ || stamp.height != area_.height || (stamp.x | stamp.y) != 0) {
                break;
            }
            tiles_[count] = stamp.pixels;
        }
        area_.width = count * width_;
        return item;
    }

    const DrawItem* take_overlays(const Stamp* stamps, const DrawItem* item, const DrawItem* end) {
        const std::ptrdiff_t tile_pixels = width_ * area_.height;
        std::ptrdiff_t used = 0;
        std::uint64_t copied = 0;
        for (; item != end && item->y == area_.y && item->x >= area_.x && item->x < area_.right();
             ++item) {
            const Stamp& stamp = stamps[item->sprite];
            const auto offset = static_cast<std::uint32_t>(item->x - area_.x);
            const std::uint32_t index = offset / static_cast<std::uint32_t>(width_);
            const std::ptrdiff_t x = offset - index * width_ + stamp.x;
            const bool is_new = ((copied >> index) & 1U) == 0;
            if (x < 0 || stamp.y < 0 || x + stamp.width > width_ ||
                stamp.y + stamp.height > area_.height ||
                (is_new && used + tile_pixels > buffer_pixels)) {
                break;
            }
            const Color* under = tiles_[index];
            Color* tile = is_new ? reinterpret_cast<Color*>(buffer_.data()) + used
                                 : const_cast<Color*>(under);
            tiles_[index] = tile;
            used += is_new ? tile_pixels : 0;
            copied |= std::uint64_t{1} << index;
            if (std::ptrdiff_t{stamp.width} * stamp.height == tile_pixels &&
                tile_pixels % widest == 0) {
                compose(stamp, under, tile, tile_pixels);
                continue;
            }
            if (is_new) {
                std::copy_n(under, tile_pixels, tile);
            }
            draw_any(stamp.coverage, false,
                     {stamp.pixels, stamp.width,
                      reinterpret_cast<std::uint8_t*>(tile + stamp.y * width_ + x), width_ * 4,
                      stamp.width, stamp.height});
        }
        return item;
    }

    void write(const RasterJob& job) const {
        const Rect part = intersect(area_, job.clip);
        if (part.empty()) {
            return;
        }
        const std::ptrdiff_t first = (part.x - area_.x + width_ - 1) / width_;
        const std::ptrdiff_t last = (part.right() - area_.x) / width_;
        // The tiles at the two ends may be cut by the clip.
        for (const std::ptrdiff_t cut : {first - 1, last}) {
            if (cut >= 0 && cut * width_ < area_.width) {
                const Stamp stamp{tiles_[cut],
                                  0,
                                  0,
                                  static_cast<std::int32_t>(width_),
                                  static_cast<std::int32_t>(area_.height),
                                  Coverage::opaque};
                draw_clipped(job, stamp, area_.x + cut * width_, area_.y);
            }
        }
        if (width_ == 16) {
            write_rows<16, 16>(job.target, part, first, last);
        } else if (width_ == 8) {
            write_rows<8, 8>(job.target, part, first, last);
        } else if (width_ % 16 == 0) {
            write_rows<16, 0>(job.target, part, first, last);
        } else {
            write_rows<8, 0>(job.target, part, first, last);
        }
    }

    /// `known_width` is 0 if it is not known when compiling.
    template <std::size_t most, std::ptrdiff_t known_width>
    void write_rows(const ImageView& target, const Rect& part, std::ptrdiff_t first,
                    std::ptrdiff_t last) const {
        const hn::CappedTag<Pixel, most> d;
        const auto lanes = static_cast<std::ptrdiff_t>(hn::Lanes(d));
        const std::ptrdiff_t width = known_width > 0 ? known_width : width_;
        for (Coord y = part.y; y < part.bottom() && first < last; ++y) {
            Color* into = pixel_at(target, area_.x + first * width, y);
            const std::ptrdiff_t row = (y - area_.y) * width;
            for (std::ptrdiff_t index = first; index < last; ++index, into += width) {
                const Color* from = tiles_[index] + row;
                for (std::ptrdiff_t x = 0; x < width; x += lanes) {
                    put<Coverage::opaque, false>(d, from + x, into + x);
                }
            }
        }
    }

    alignas(64) std::array<Pixel, buffer_pixels> buffer_;
    std::array<const Color*, most_tiles> tiles_;
    Rect area_;
    std::ptrdiff_t width_ = 0;
};

void rasterize_items(const RasterJob& job) {
    Strip strip;
    const DrawItem* const end = job.items.data() + job.items.size();
    for (const DrawItem* item = job.items.data(); item != end;) {
        const Stamp& stamp = job.stamps[item->sprite];
        if (job.items.size() > 1 && Strip::starts_with(stamp)) {
            item = strip.draw(job, item, end);
        } else {
            draw_clipped(job, stamp, item->x, item->y);
            ++item;
        }
    }
}

#endif

}  // namespace tilereel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilereel {

HWY_EXPORT(rasterize_items);

void rasterize(const RasterJob& job) noexcept { HWY_DYNAMIC_DISPATCH(rasterize_items)(job); }

}  // namespace tilereel
#endif
