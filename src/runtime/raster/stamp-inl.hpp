// Draws one prepared sprite.
// Highway includes this once for each instruction set, so its guard is a toggle.
#if defined(TILEREEL_STAMP_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef TILEREEL_STAMP_INL_HPP
#undef TILEREEL_STAMP_INL_HPP
#else
#define TILEREEL_STAMP_INL_HPP
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "runtime/raster/pixel-inl.hpp"
#include "runtime/raster/raster.hpp"

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace tilereel::HWY_NAMESPACE {

/// A rectangle of a prepared sprite and the same rectangle of the target.
struct Block {
    const Color* source;
    std::ptrdiff_t source_width;
    std::uint8_t* target;
    std::ptrdiff_t stride;
    std::ptrdiff_t width;
    std::ptrdiff_t height;
    Blend blend;
};

template <class D>
HWY_NOINLINE void put_on_translucent(D d, const Pixel* source, Pixel* target, Blend blend) {
    hn::StoreU(over_translucent(d, hn::LoadU(d, source), hn::LoadU(d, target), blend), d, target);
}

template <Coverage coverage, class D>
HWY_INLINE hn::Vec<D> lay_over(D d, hn::Vec<D> top, hn::Vec<D> bottom) {
    return coverage == Coverage::cut_out ? cut_over(d, top, bottom) : blend_over(d, top, bottom);
}

template <Coverage coverage, bool target_alpha, class D>
HWY_INLINE void put(D d, const Color* source, Color* target, Blend blend) {
    auto* into = reinterpret_cast<Pixel*>(target);
    const auto top = load_once(d, reinterpret_cast<const Pixel*>(source));
    if constexpr (coverage == Coverage::opaque) {
        hn::StoreU(top, d, into);
    } else if constexpr (coverage == Coverage::cut_out) {
        hn::StoreU(cut_over(d, top, hn::LoadU(d, into)), d, into);
    } else {
        const auto bottom = hn::LoadU(d, into);
        if (target_alpha && HWY_UNLIKELY(!all_have_alpha(d, bottom, 255))) {
            return put_on_translucent(d, reinterpret_cast<const Pixel*>(source), into,
                                      coverage == Coverage::mixed ? blend : Blend{});
        }
        if constexpr (coverage == Coverage::mixed) {
            hn::StoreU(mix_over_opaque(d, top, bottom, blend), d, into);
        } else {
            hn::StoreU(blend_over(d, top, bottom), d, into);
        }
    }
}

/// One vector of four rows.
template <Coverage coverage, bool target_alpha, class D>
HWY_INLINE void put_column(D d, const Color* source, std::ptrdiff_t width, std::uint8_t* target,
                           std::ptrdiff_t stride) {
    const auto* const top = reinterpret_cast<const Pixel*>(source);
    const auto row = [&](std::ptrdiff_t y) {
        return reinterpret_cast<Pixel*>(target + y * stride);
    };
    if constexpr (coverage == Coverage::cut_out && has_masked_stores) {
        HWY_UNROLL(4)
        for (std::ptrdiff_t y = 0; y < 4; ++y) {
            store_cut_out(d, hn::LoadU(d, top + y * width), row(y));
        }
        return;
    }
    auto first = hn::LoadU(d, row(0));
    auto second = hn::LoadU(d, row(1));
    auto third = hn::LoadU(d, row(2));
    auto fourth = hn::LoadU(d, row(3));
    if (target_alpha && !all_opaque(d, first, second, third, fourth)) {
        for (std::ptrdiff_t y = 0; y < 4; ++y) {
            put_on_translucent(d, top + y * width, row(y), {});
        }
        return;
    }
    first = lay_over<coverage>(d, load_once(d, top), first);
    second = lay_over<coverage>(d, load_once(d, top + width), second);
    third = lay_over<coverage>(d, load_once(d, top + 2 * width), third);
    fourth = lay_over<coverage>(d, load_once(d, top + 3 * width), fourth);
    hn::StoreU(first, d, row(0));
    hn::StoreU(second, d, row(1));
    hn::StoreU(third, d, row(2));
    hn::StoreU(fourth, d, row(3));
}

/// Draws the columns that fill whole vectors, and passes the rest to vectors half as wide.
template <Coverage coverage, bool target_alpha, std::size_t most = widest>
HWY_INLINE void draw(Block block) {
    const hn::CappedTag<Pixel, most> d;
    const auto lanes = static_cast<std::ptrdiff_t>(hn::Lanes(d));
    const std::ptrdiff_t filled = block.width & -lanes;
    const Color* source = block.source;
    std::uint8_t* target = block.target;
    std::ptrdiff_t y = 0;
    if constexpr (coverage == Coverage::cut_out || coverage == Coverage::blended) {
        for (; y + 4 <= block.height && filled > 0; y += 4) {
            for (std::ptrdiff_t x = 0; x < filled; x += lanes) {
                put_column<coverage, target_alpha>(d, source + y * block.source_width + x,
                                                   block.source_width,
                                                   target + y * block.stride + x * 4, block.stride);
            }
        }
    }
    if (filled == lanes) {
        for (; y < block.height; ++y) {
            put<coverage, target_alpha>(d, source + y * block.source_width,
                                        reinterpret_cast<Color*>(target + y * block.stride),
                                        block.blend);
        }
    } else if (filled > 0) {
        for (; y < block.height; ++y) {
            for (std::ptrdiff_t x = 0; x < filled; x += lanes) {
                put<coverage, target_alpha>(d, source + y * block.source_width + x,
                                            reinterpret_cast<Color*>(target + y * block.stride) + x,
                                            block.blend);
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

template <Coverage coverage, bool target_alpha>
HWY_NOINLINE void draw_block(const Block& block) {
    draw<coverage, target_alpha>(block);
}

HWY_INLINE void draw_any(Coverage coverage, bool target_alpha, const Block& block) {
    if (coverage == Coverage::opaque) {
        draw_block<Coverage::opaque, false>(block);
    } else if (coverage == Coverage::cut_out) {
        draw_block<Coverage::cut_out, false>(block);
    } else if (coverage == Coverage::mixed) {
        (target_alpha ? draw_block<Coverage::mixed, true>
                      : draw_block<Coverage::mixed, false>)(block);
    } else {
        (target_alpha ? draw_block<Coverage::blended, true>
                      : draw_block<Coverage::blended, false>)(block);
    }
}

HWY_INLINE void prefetch_columns(const Color* first_row, std::ptrdiff_t width,
                                 VisibleColumns columns) {
    for (std::ptrdiff_t x = columns.from & -16; x < columns.to; x += 16) {
        for (std::ptrdiff_t y = 0; y < 4; ++y) {
            hwy::Prefetch(first_row + y * width + x);
        }
    }
}

/// Draws only the visible columns. The block is whole rows of the sprite, from `first_row` on.
template <Coverage coverage, bool target_alpha>
HWY_INLINE void draw_visible_columns(const Block block, const PreparedSprite& sprite,
                                     std::ptrdiff_t first_row) {
    const VisibleColumns* const visible_columns = sprite.visible_columns;
    static_assert(VisibleColumns::rows == 4);
    const hn::CappedTag<Pixel, VisibleColumns::step> d;
    const auto lanes = static_cast<std::ptrdiff_t>(hn::Lanes(d));
    const std::ptrdiff_t width = block.source_width;
    const std::ptrdiff_t stride = block.stride;
    for (std::ptrdiff_t y = 0, rows = 0; y < block.height; y += rows) {
        const auto row = static_cast<std::size_t>(first_row + y);
        const VisibleColumns columns = visible_columns[row / VisibleColumns::rows];
        rows =
            std::min(static_cast<std::ptrdiff_t>(VisibleColumns::rows - row % VisibleColumns::rows),
                     block.height - y);
        const Color* source = block.source + y * width + columns.from;
        std::uint8_t* target = block.target + y * stride + std::ptrdiff_t{columns.from} * 4;
        if (rows < 4) {
            draw_block<coverage, target_alpha>(
                {source, width, target, stride, columns.to - columns.from, rows, {}});
            continue;
        }
        // Large sprites are seldom in the cache, and the processor does not foresee ragged rows.
        // Those past the block are for the next band.
        if (width > 32 && first_row + y + 3 * rows <= sprite.height) {
            prefetch_columns(block.source + (y + 2 * rows) * width, width,
                             visible_columns[row / VisibleColumns::rows + 2]);
        }
        for (const Color* const end = source + (columns.to - columns.from); source != end;
             source += lanes, target += lanes * 4) {
            put_column<coverage, target_alpha>(d, source, width, target, stride);
        }
    }
}

HWY_INLINE void draw_clipped(const RasterJob& job, const PreparedSprite& prepared, Coord item_x,
                             Coord item_y) {
    const Coord x = item_x + prepared.x;
    const Coord y = item_y + prepared.y;
    const Rect part = intersect({x, y, prepared.width, prepared.height}, job.clip);
    if (part.empty()) {
        return;
    }
    const bool target_alpha = has_alpha(job.target.format);
    const Block block{
        prepared.pixels + (part.y - y) * prepared.width + (part.x - x),
        prepared.width,
        reinterpret_cast<std::uint8_t*>(pixel_at(job.target, part.x, part.y - job.first_row)),
        job.target.stride,
        static_cast<std::ptrdiff_t>(part.width),
        static_cast<std::ptrdiff_t>(part.height),
        prepared.blend};
    if (prepared.visible_columns == nullptr || block.width < prepared.width) {
        draw_any(prepared.coverage, target_alpha, block);
    } else if (prepared.coverage == Coverage::cut_out) {
        draw_visible_columns<Coverage::cut_out, false>(block, prepared, part.y - y);
    } else if (target_alpha) {
        draw_visible_columns<Coverage::blended, true>(block, prepared, part.y - y);
    } else {
        draw_visible_columns<Coverage::blended, false>(block, prepared, part.y - y);
    }
}

}  // namespace tilereel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
