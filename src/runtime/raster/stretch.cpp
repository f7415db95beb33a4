#include "runtime/raster/stretch.hpp"

#include "runtime/model/pixel.hpp"

// Highway compiles this file once for each instruction set, by including it.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/raster/stretch.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tilereel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A vector of the target shows no more pixels than `loads` vectors of the source hold, so
/// shuffles make it. Both must be at least that wide. `rows` is the target's height, or 0 for any.
template <int loads, Coord rows, class D>
void shuffle_row(D d, const StretchJob& job) {
    const auto lanes = static_cast<std::int32_t>(hn::Lanes(d));
    const auto* const source = reinterpret_cast<const std::int32_t*>(job.source.data());
    const std::int32_t* const columns = job.columns;
    const std::int32_t first = columns[0];
    const std::int32_t last_load = static_cast<std::int32_t>(job.source.size()) - loads * lanes;
    const ImageView target = job.target;
    const auto put = [&](Coord x) HWY_ATTR {
        const std::int32_t from = std::min(columns[x] - first, last_load);
        const auto order = hn::Sub(hn::LoadU(d, columns + x), hn::Set(d, first + from));
        const auto within = loads == 1 ? order : hn::And(order, hn::Set(d, lanes - 1));
        const auto indexes = hn::IndicesFromVec(d, within);
        auto pixels = hn::TableLookupLanes(hn::LoadU(d, source + from), indexes);
        if constexpr (loads == 2) {
            const auto later = hn::TableLookupLanes(hn::LoadU(d, source + from + lanes), indexes);
            pixels = hn::IfThenElse(hn::Eq(order, within), pixels, later);
        }
        for (Coord y = 0; y < (rows != 0 ? rows : target.size.height); ++y) {
            hn::StoreU(pixels, d, reinterpret_cast<std::int32_t*>(pixel_at(target, x, y)));
        }
    };
    for (Coord x = 0; x < target.size.width - lanes; x += lanes) {
        put(x);
    }
    put(target.size.width - lanes);
}

void stretch_pixels(const StretchJob& job) {
    const hn::CappedTag<std::int32_t, 16> d;
    const Size size = job.target.size;
    const std::size_t narrowest = std::min<std::size_t>(size.width, job.source.size());
    if (job.zoom >= 1 && narrowest >= hn::Lanes(d)) {
        switch (size.height) {
            case 1: return shuffle_row<1, 1>(d, job);
            case 2: return shuffle_row<1, 2>(d, job);
            default: return shuffle_row<1, 0>(d, job);
        }
    }
    if (job.zoom >= 0.5 && narrowest >= 2 * hn::Lanes(d)) {
        return shuffle_row<2, 0>(d, job);
    }
    Color* const row = pixel_at(job.target, 0, 0);
    const std::int32_t first = job.columns[0];
    const Color* const source = job.source.data();
    const std::int32_t* const columns = job.columns;
    for (Coord x = 0; x < size.width; ++x) {
        row[x] = source[columns[x] - first];
    }
    for (Coord y = 1; y < size.height; ++y) {
        std::copy_n(row, size.width, pixel_at(job.target, 0, y));
    }
}

}  // namespace tilereel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilereel {

HWY_EXPORT(stretch_pixels);

void stretch_row(const StretchJob& job) noexcept { HWY_DYNAMIC_DISPATCH(stretch_pixels)(job); }

}  // namespace tilereel
#endif
