// Draws a row of a Compositor's blocks.
// Highway includes this once for each instruction set, so its guard is a toggle.
#if defined(TILEREEL_STACKS_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef TILEREEL_STACKS_INL_HPP
#undef TILEREEL_STACKS_INL_HPP
#else
#define TILEREEL_STACKS_INL_HPP
#endif

#include <hwy/highway.h>

#include <utility>

#include "runtime/model/arithmetic.hpp"
#include "runtime/raster/stacks.hpp"
#include "runtime/raster/stamp-inl.hpp"

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace tilereel::HWY_NAMESPACE {

using Eight = hn::CappedTag<Pixel, 8>;

/// Each stack up to this depth has a loop of its own, for rows of so many vectors.
template <Coord vectors>
constexpr std::size_t quick_depth = has_quick_loops ? Stack::deepest
                                    : vectors == 0  ? 1
                                                    : 2;

/// A source's rows in one block.
struct BlockRows {
    const std::byte* row;
    std::ptrdiff_t stride;

    BlockRows(const StackJob& job, std::size_t source, Coord x)
        : row(job.sources[source].at({x, job.corner.y})), stride(job.sources[source].stride) {}

    template <class D>
    [[nodiscard]] HWY_INLINE hn::Vec<D> load(D d, Coord x) const {
        return load_once(d, reinterpret_cast<const Pixel*>(row) + x);
    }
};

/// Draws the block at `left` a part at a time, which works on any share of it and on any base.
HWY_NOINLINE inline void stamp_parts(const StackJob& job, Stack stack, Coord left) {
    const Coord x = std::max(left, job.corner.x);
    const Coord end = std::min(left + job.block_width, job.corner.x + job.target.size.width);
    const std::size_t depth = stack.depth();
    for (std::size_t above = depth + 1; above-- > 0;) {
        if (stack.source(above) == Stack::target_source) {
            continue;
        }
        const BlockRows rows(job, stack.source(above), x);
        const Coverage own = stack.is_translucent(above) ? Coverage::blended : Coverage::cut_out;
        draw_any(above == depth ? Coverage::opaque : own, has_alpha(job.target.format),
                 {reinterpret_cast<const Color*>(rows.row),
                  rows.stride / 4,
                  reinterpret_cast<std::uint8_t*>(pixel_at(job.target, x - job.corner.x, 0)),
                  job.target.stride,
                  static_cast<std::ptrdiff_t>(end - x),
                  static_cast<std::ptrdiff_t>(job.target.size.height),
                  {}});
    }
}

HWY_NOINLINE inline bool is_opaque(BlockRows rows, Size size) {
    const auto lanes = static_cast<Coord>(hn::Lanes(Eight()));
    auto common = hn::Not(hn::Zero(Eight()));
    for (Coord y = 0; y < size.height; ++y) {
        for (Coord x = 0; x < size.width; x += lanes) {
            common = hn::And(common, rows.load(Eight(), std::min(x, size.width - lanes)));
        }
        rows.row += y + 1 < size.height ? rows.stride : 0;
    }
    return all_opaque(Eight(), common);
}

/// Writes each pixel of the block at `left` once: composed(x) for each row of `sources`. A row has
/// so many `vectors`, or any number if that is 0.
template <Coord vectors, class D, class Composed, class... Sources>
HWY_INLINE void write_rows(D d, const StackJob& job, Coord left, const Composed& composed,
                           Sources&... sources) {
    const auto lanes = static_cast<Coord>(hn::Lanes(d));
    const Coord last = vectors == 1 ? 0 : job.block_width - lanes;
    auto* row = reinterpret_cast<std::byte*>(pixel_at(job.target, left - job.corner.x, 0));
    for (Coord rows = job.target.size.height;; row += job.target.stride) {
        // The last vector may overlap the one before it, and the base may be the target.
        const auto end = composed(last);
        if constexpr (vectors == 0) {
            for (Coord x = 0; x < last; x += lanes) {
                hn::StoreU(composed(x), d, reinterpret_cast<Pixel*>(row) + x);
            }
        }
        HWY_UNROLL(5)
        for (Coord index = 0; index < vectors - 1; ++index) {
            hn::StoreU(composed(index * lanes), d, reinterpret_cast<Pixel*>(row) + index * lanes);
        }
        hn::StoreU(end, d, reinterpret_cast<Pixel*>(row) + last);
        if (--rows == 0) {
            return;
        }
        ((sources.row += sources.stride), ...);
    }
}

/// Composes a block in registers. The lowest `cuts` shards have no translucent pixel.
template <class D, Coord vectors, std::size_t cuts, std::size_t... level>
HWY_INLINE void compose(std::index_sequence<level...> /*levels*/, const StackJob& job, Stack stack,
                        Coord left) {
    constexpr std::size_t depth = sizeof...(level);
    const D d;
    BlockRows base(job, stack.source(depth), left);
    [[maybe_unused]] std::array<BlockRows, depth> shards{
        BlockRows(job, stack.source(depth - 1 - level), left)...};
    const auto write = [&](const auto& composed) {
        write_rows<vectors>(d, job, left, composed, base, shards[level]...);
    };
    // `lay` is for the highest shard, if that is translucent.
    const auto write_upwards = [&]([[maybe_unused]] const auto& lay) {
        write([&](Coord x) {
            auto pixels = base.load(d, x);
            ((pixels = level < cuts        ? cut_over(d, shards[level].load(d, x), pixels)
                       : level + 1 < depth ? blend_over(d, shards[level].load(d, x), pixels)
                                           : lay(shards[level].load(d, x), pixels)),
             ...);
            return pixels;
        });
    };
    if constexpr (cuts == depth && depth > 1 && has_quick_loops) {
        // Tiles that interlock spare reading the floor.
        if (stack.source(depth) <= Stack::fill_source) {
            return write([&](Coord x) {
                auto pixels = shards[0].load(d, x);
                ((pixels = level > 0 ? cut_over(d, shards[level].load(d, x), pixels) : pixels),
                 ...);
                return HWY_LIKELY(is_solid(d, pixels)) ? pixels
                                                       : cut_over(d, pixels, base.load(d, x));
            });
        }
    }
    if constexpr (cuts < depth) {
        if (has_alpha(job.target.format) && stack.is_translucent(depth) &&
            !is_opaque(base, {job.block_width, job.target.size.height})) {
            return stamp_parts(job, stack, left);
        }
    }
    if constexpr (cuts == 0 && depth == 2 && has_quick_loops) {
        if (!stack.is_translucent(0)) {
            return write_upwards([&](auto top, auto bottom) { return cut_over(d, top, bottom); });
        }
    }
    if constexpr (cuts < depth && has_quick_loops) {
        if (const std::int16_t veil = job.sources[stack.source(0)].veil; veil != 0) {
            const auto veils = hn::Set(d, static_cast<Pixel>(veil) * 0x00010001U);
            return write_upwards(
                [&](auto top, auto bottom) { return veil_over(d, top, bottom, veils); });
        }
    }
    write_upwards([&](auto top, auto bottom) { return blend_over(d, top, bottom); });
}

/// Finds the loop for a stack that has at least this `depth` and so many `cuts`.
template <class D, Coord vectors, std::size_t depth = 0, std::size_t cuts = 0>
HWY_INLINE void compose_any(const StackJob& job, Stack stack, Coord left) {
    if (cuts == 0 && stack.has_more_shards_than(depth)) {
        if constexpr (cuts == 0 && depth < quick_depth<vectors>) {
            return compose_any<D, vectors, depth + 1>(job, stack, left);
        } else {
            return stamp_parts(job, stack, left);
        }
    }
    if constexpr (cuts < depth) {
        if (!stack.is_translucent(depth - 1 - cuts)) {
            return compose_any<D, vectors, depth, cuts + 1>(job, stack, left);
        }
    }
    compose<D, vectors, cuts>(std::make_index_sequence<depth>(), job, stack, left);
}

template <class D, Coord vectors>
HWY_NOINLINE HWY_FLATTEN void draw_stacks_by(const StackJob& given) {
    const StackJob job = given;  // A store of pixels cannot change a copy.
    const Coord last = job.corner.x + job.target.size.width - job.block_width;
    Coord left = job.left;
    for (const Stack stack : job.stacks) {
        if (left < job.corner.x || left > last) [[unlikely]] {
            stamp_parts(given, stack, left);
        } else if (stack.parts != Stack::target) {
            compose_any<D, vectors>(job, stack, left);
        }
        left += job.block_width;
    }
}

inline void draw_blocks(const StackJob& job) {
    if constexpr (hn::MaxLanes(Widest()) == widest) {
        if (job.block_width == static_cast<Coord>(hn::Lanes(Widest()))) {
            return draw_stacks_by<Widest, 1>(job);
        }
    }
    constexpr Coord for_eight = 8 / hn::MaxLanes(Eight());
    const Coord vectors = ceil_div(job.block_width, static_cast<Coord>(hn::Lanes(Eight())));
    if (vectors == 2 * for_eight) {
        return draw_stacks_by<Eight, 2 * for_eight>(job);
    }
    if constexpr (has_quick_loops) {
        if (vectors == for_eight) {
            return draw_stacks_by<Eight, for_eight>(job);
        }
        if (vectors == 3 * for_eight) {
            return draw_stacks_by<Eight, 3 * for_eight>(job);
        }
    }
    draw_stacks_by<Eight, 0>(job);
}

}  // namespace tilereel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
