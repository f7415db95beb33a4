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

/// The rows of a block that are drawn at a time, in the target or in a shard.
template <class D>
struct BlockRows {
    std::uint8_t* first;
    std::ptrdiff_t stride;

    BlockRows(const void* block, std::ptrdiff_t bytes_apart, std::ptrdiff_t row)
        : first(static_cast<std::uint8_t*>(const_cast<void*>(block)) + row * bytes_apart),
          stride(bytes_apart) {}
    BlockRows(const Shard& shard, std::ptrdiff_t row)
        : BlockRows(shard.pixels, std::ptrdiff_t{shard.width} * 4, row) {}

    /// Where its `index`th vector is.
    [[nodiscard]] HWY_INLINE Pixel* at(std::size_t index) const {
        const auto pixel = static_cast<std::ptrdiff_t>(index * hn::Lanes(D()));
        return reinterpret_cast<Pixel*>(first + pixel / block_size.width * stride) +
               pixel % block_size.width;
    }
    [[nodiscard]] HWY_INLINE hn::Vec<D> load(std::size_t index) const {
        return hn::LoadU(D(), at(index));
    }
};

/// Puts the rest of a stack that has no blended shard under `vectors`, which are those of its top
/// from `row` on. The target comes last, since tiles that interlock spare reading it.
template <class D, std::size_t... index, class... Vectors>
HWY_INLINE void finish_downwards(D d, std::index_sequence<index...> /*indexes*/,
                                 const Shard* shards, Stack stack, std::ptrdiff_t row,
                                 BlockRows<D> target, Vectors... vectors) {
    const Shard* shard = &shards[stack.top()];
    for (std::size_t level = stack.depth(); level > 1; --level) {
        shard = &shards[shard->below];
        const BlockRows<D> below(*shard, row);
        ((vectors = cut_over(d, vectors, below.load(index))), ...);
    }
    if (shard->coverage != Coverage::opaque && !all_opaque(d, vectors...)) {
        ((vectors = cut_over(d, vectors, target.load(index))), ...);
    }
    (hn::StoreU(vectors, d, target.at(index)), ...);
}

/// Lays shards over `vectors`, which are the rows from `row` on of what lies below them.
template <class D, std::size_t... index, class... Vectors>
HWY_INLINE void finish_upwards(D d, std::index_sequence<index...> /*indexes*/,
                               std::span<const Shard*> shards, bool target_alpha,
                               std::ptrdiff_t row, BlockRows<D> target, Vectors... vectors) {
    for (const Shard* shard : shards) {
        const BlockRows<D> top(*shard, row);
        if (shard->coverage == Coverage::cut_out) {
            ((vectors = cut_over(d, top.load(index), vectors)), ...);
        } else if (!target_alpha || all_opaque(d, vectors...)) {
            ((vectors = blend_over(d, top.load(index), vectors)), ...);
        } else {
            (hn::StoreU(vectors, d, target.at(index)), ...);
            (put_on_translucent(d, top.at(index), target.at(index), {}), ...);
            ((vectors = target.load(index)), ...);
        }
    }
    (hn::StoreU(vectors, d, target.at(index)), ...);
}

template <std::size_t... index>
HWY_INLINE void draw_stacks_by(std::index_sequence<index...> indexes, const StackJob job) {
    using D = hn::CappedTag<Pixel, block_size.width>;
    const auto rows =
        static_cast<std::ptrdiff_t>(sizeof...(index) * hn::Lanes(D()) / block_size.width);
    auto* corner = static_cast<std::uint8_t*>(job.target.pixels);
    std::array<const Shard*, Stack::deepest> order;
    for (const Stack stack : job.stacks) {
        if (stack.blends()) {
            const std::span shards = job.upwards(stack, order);
            const bool hides = shards[0]->coverage == Coverage::opaque;
            for (std::ptrdiff_t row = 0; row < block_size.height; row += rows) {
                const BlockRows<D> target(corner, job.target.stride, row);
                const BlockRows<D> base = hides ? BlockRows<D>(*shards[0], row) : target;
                finish_upwards(D(), indexes, shards.subspan(hides ? 1 : 0),
                               has_alpha(job.target.format), row, target, base.load(index)...);
            }
        } else if (stack.depth() > 0) {
            HWY_UNROLL(2)
            for (std::ptrdiff_t row = 0; row < block_size.height; row += rows) {
                const BlockRows<D> top(job.shards[stack.top()], row);
                finish_downwards(D(), indexes, job.shards, stack, row,
                                 BlockRows<D>(corner, job.target.stride, row), top.load(index)...);
            }
        }
        corner += block_size.width * 4;
    }
}

}  // namespace tilereel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
