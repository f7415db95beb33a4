#include "runtime/render/stretch.hpp"

#include "runtime/render/pixel.hpp"

// Highway compiles this file once for each instruction set, by including it.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/render/stretch.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tilereel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A vector of the target shows no more pixels than a vector of the source holds, so one shuffle
/// makes it. Both must be at least a vector wide.
template <class D>
void shuffle_row(D d, const StretchJob& job) {
    const auto lanes = static_cast<std::ptrdiff_t>(hn::Lanes(d));
    const auto* const source = reinterpret_cast<const std::int32_t*>(job.source.data());
    const std::int32_t* const columns = job.columns;
    const std::int32_t first = columns[0];
    const auto last_load = static_cast<std::int32_t>(std::ssize(job.source) - lanes);
    const ImageView target = job.target;
    for (Coord next = 0; next < target.size.width; next += lanes) {
        const Coord x = std::min<Coord>(next, target.size.width - lanes);
        const std::int32_t from = std::min(columns[x] - first, last_load);
        const auto order = hn::Sub(hn::LoadU(d, columns + x), hn::Set(d, first + from));
        const auto pixels =
            hn::TableLookupLanes(hn::LoadU(d, source + from), hn::IndicesFromVec(d, order));
        for (Coord y = 0; y < target.size.height; ++y) {
            hn::StoreU(pixels, d, reinterpret_cast<std::int32_t*>(pixel_at(target, x, y)));
        }
    }
}

void stretch_pixels(const StretchJob& job) {
    const hn::CappedTag<std::int32_t, 16> d;
    const Size size = job.target.size;
    if (job.enlarges && std::min<std::size_t>(size.width, job.source.size()) >= hn::Lanes(d)) {
        return shuffle_row(d, job);
    }
    Color* const row = pixel_at(job.target, 0, 0);
    const std::int32_t first = job.columns[0];
    for (Coord x = 0; x < size.width; ++x) {
        row[x] = job.source[job.columns[x] - first];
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
