// Draws a row of a Mosaic's blocks.
// Highway includes this once for each instruction set, so its guard is a toggle.
#if defined(TILEREEL_STACKS_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef TILEREEL_STACKS_INL_HPP
#undef TILEREEL_STACKS_INL_HPP
#else
#define TILEREEL_STACKS_INL_HPP
#endif

#include <hwy/highway.h>

#include <utility>

#include "runtime/raster/stamp-inl.hpp"

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace tilereel::HWY_NAMESPACE {

/// The `index`th vector of a block whose rows are `stride` bytes apart.
template <class D>
HWY_INLINE Pixel* vector_at(D d, const void* block, std::ptrdiff_t stride, std::size_t index) {
    const auto first = static_cast<std::ptrdiff_t>(index * hn::Lanes(d));
    return reinterpret_cast<Pixel*>(static_cast<std::uint8_t*>(const_cast<void*>(block)) +
                                    first / block_size.width * stride) +
           first % block_size.width;
}

/// Lays the shards from `next` up over `vectors`, and stores them at `target`. They start at the
/// block's `row`. If `is_loose`, they are cut out and the target is yet to be put under them, which
/// is left for last: tiles that interlock spare reading it.
template <class D, std::size_t... index, class... Vectors>
HWY_INLINE void finish_stack(D d, std::index_sequence<index...> /*indexes*/, const StackJob& job,
                             std::uint32_t next, bool is_loose, std::ptrdiff_t row,
                             std::uint8_t* target, Vectors... vectors) {
    const std::ptrdiff_t stride = job.target.stride;
    const auto of_target = [&](std::size_t at) { return vector_at(d, target, stride, at); };
    const auto of_next = [&](std::size_t at) {
        const Shard& shard = job.shards[next];
        return vector_at(d, shard.pixels + row * shard.width, shard.width * 4, at);
    };
    for (;; next = job.shards[next].above) {
        for (; next != 0 && job.shards[next].coverage == Coverage::cut_out;
             next = job.shards[next].above) {
            ((vectors = cut_over(d, hn::LoadU(d, of_next(index)), vectors)), ...);
        }
        if (std::exchange(is_loose, false) && !all_opaque(d, vectors...)) {
            ((vectors = cut_over(d, vectors, hn::LoadU(d, of_target(index)))), ...);
        }
        if (next == 0) {
            return (hn::StoreU(vectors, d, of_target(index)), ...);
        }
        if (!has_alpha(job.target.format) || all_opaque(d, vectors...)) {
            ((vectors = blend_over(d, hn::LoadU(d, of_next(index)), vectors)), ...);
        } else {
            (hn::StoreU(vectors, d, of_target(index)), ...);
            (put_on_translucent(d, of_next(index), of_target(index), {}), ...);
            ((vectors = hn::LoadU(d, of_target(index))), ...);
        }
    }
}

template <std::size_t... index>
HWY_INLINE void draw_stacks_by(std::index_sequence<index...> indexes, const StackJob job) {
    const hn::CappedTag<Pixel, block_size.width> d;
    const auto rows =
        static_cast<std::ptrdiff_t>(sizeof...(index) * hn::Lanes(d) / block_size.width);
    auto* corner = static_cast<std::uint8_t*>(job.target.pixels);
    for (const Shard& stack : job.stacks) {
        for (std::ptrdiff_t row = 0; stack.above != 0 && row < block_size.height; row += rows) {
            std::uint8_t* const target = corner + row * job.target.stride;
            const Shard& lowest = job.shards[stack.above];
            const bool blends = lowest.coverage == Coverage::blended;
            const void* const base =
                blends ? target : static_cast<const void*>(lowest.pixels + row * lowest.width);
            const std::ptrdiff_t apart =
                blends ? job.target.stride : std::ptrdiff_t{lowest.width} * 4;
            finish_stack(d, indexes, job, blends ? stack.above : lowest.above,
                         lowest.coverage == Coverage::cut_out, row, target,
                         hn::LoadU(d, vector_at(d, base, apart, index))...);
        }
        corner += block_size.width * 4;
    }
}

}  // namespace tilereel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
