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

template <Coverage coverage, bool target_alpha, class D>
HWY_INLINE void put(D d, const Color* source, Color* target) {
    const hn::RebindToSigned<D> signs;
    auto* into = reinterpret_cast<Pixel*>(target);
    const auto top = hn::LoadU(d, reinterpret_cast<const Pixel*>(source));
    if constexpr (coverage == Coverage::opaque) {
        hn::StoreU(top, d, into);
    } else if constexpr (coverage == Coverage::cut_out) {
        const auto solid = hn::RebindMask(d, hn::Lt(hn::BitCast(signs, top), hn::Zero(signs)));
        hn::StoreU(hn::IfThenElse(solid, top, hn::LoadU(d, into)), d, into);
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

void rasterize_items(const RasterJob& job) {
    const Rect clip = job.clip;
    const bool target_alpha = has_alpha(job.target.format);
    auto* const pixels = static_cast<std::uint8_t*>(job.target.pixels);
    const std::ptrdiff_t stride = job.target.stride;
    const Stamp* const stamps = job.stamps;
    for (const DrawItem& item : job.items) {
        const Stamp& stamp = stamps[item.sprite];
        const Coord x = Coord{item.x} + stamp.x;
        const Coord y = Coord{item.y} + stamp.y;
        const Coord left = std::max(x, clip.x);
        const Coord top = std::max(y, clip.y);
        const Coord width = std::min(x + stamp.width, clip.right()) - left;
        const Coord height = std::min(y + stamp.height, clip.bottom()) - top;
        if (width <= 0 || height <= 0) {
            continue;
        }
        const Block block{stamp.pixels + (top - y) * stamp.width + (left - x),
                          stamp.width,
                          pixels + top * stride + left * 4,
                          stride,
                          width,
                          height};
        if (stamp.coverage == Coverage::opaque) {
            draw<Coverage::opaque, false>(block);
        } else if (stamp.coverage == Coverage::cut_out) {
            draw<Coverage::cut_out, false>(block);
        } else if (target_alpha) {
            draw<Coverage::blended, true>(block);
        } else {
            draw<Coverage::blended, false>(block);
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
