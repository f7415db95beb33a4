#include "runtime/raster/raster.hpp"

#include "runtime/model/pixel.hpp"

// Highway compiles this file once for each instruction set, by including it.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/raster/raster.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "runtime/raster/stacks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilereel::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

void rasterize_items(const RasterJob& job) { rasterize_reference(job); }

void draw_blocks(const StackJob& job) { draw_stacks_reference(job); }

Coverage prepare_rows(const ImageView& source, bool blue_first, Color* pixels) {
    return prepare_pixels_reference(source, blue_first, pixels);
}

void tint_run(std::span<const Color> source, bool /*stays_solid*/, Color tint, Color* pixels) {
    tint_pixels_reference(source, tint, pixels);
}

#else

void rasterize_items(const RasterJob& job) {
    for (const DrawItem& item : job.items) {
        draw_clipped(job, job.prepared_sprites[item.sprite], item.x, item.y);
    }
}

/// With the widest vectors that fit in a row. A row's last vector overlaps the one before it.
template <std::size_t most>
Coverage prepare_by_vectors(const ImageView source, bool blue_first, Color* pixels) {
    const hn::CappedTag<Pixel, most> d;
    const auto lanes = static_cast<Coord>(hn::Lanes(d));
    if constexpr (hn::MaxLanes(d) > 1) {
        if (source.size.width < lanes) {
            return prepare_by_vectors<hn::MaxLanes(d) / 2>(source, blue_first, pixels);
        }
    }
    const bool swaps = blue_first != is_blue_first(source.format);
    const auto missing_alpha = hn::Set(d, has_alpha(source.format) ? 0 : 0xFF000000U);
    const auto red_and_blue = hn::Set(d, 0x00FF00FFU);
    auto partial = hn::Zero(d);  // Has bits where an alpha was neither 0 nor 255.
    for (Coord y = 0; y < source.size.height; ++y, pixels += source.size.width) {
        for (Coord next = 0; next < source.size.width; next += lanes) {
            const Coord x = std::min(next, source.size.width - lanes);
            auto color = hn::Or(missing_alpha,
                                hn::LoadU(d, reinterpret_cast<Pixel*>(pixel_at(source, x, y))));
            if (swaps) {
                const auto turned = hn::Or(hn::ShiftLeft<16>(color), hn::ShiftRight<16>(color));
                color = hn::Or(hn::And(turned, red_and_blue), hn::AndNot(red_and_blue, color));
            }
            partial = hn::Or(partial, hn::Add(hn::ShiftRight<24>(color), hn::Set(d, 1)));
            hn::StoreU(premultiply(d, color), d, reinterpret_cast<Pixel*>(pixels + x));
        }
    }
    if (!has_alpha(source.format)) {
        return Coverage::opaque;
    }
    return hn::AllTrue(d, hn::Eq(hn::And(partial, hn::Set(d, 0xFE)), hn::Zero(d)))
               ? Coverage::cut_out
               : Coverage::blended;
}

Coverage prepare_rows(const ImageView& source, bool blue_first, Color* pixels) {
    return prepare_by_vectors<widest>(source, blue_first, pixels);
}

/// `stays_solid` says that each pixel will be clear or opaque. The last vector overlaps the others.
void tint_run(std::span<const Color> source, bool stays_solid, Color tint, Color* pixels) {
    const Widest d;
    const std::size_t lanes = hn::Lanes(d);
    if (source.size() < lanes) {
        return tint_pixels_reference(source, tint, pixels);
    }
    const auto even = hn::Set(d, tint.r | Pixel{tint.b} << 16U);
    const auto odd = hn::Set(d, tint.g | Pixel{tint.a} << 16U);
    const auto* const from = reinterpret_cast<const Pixel*>(source.data());
    for (std::size_t next = 0; next < source.size(); next += lanes) {
        const std::size_t at = std::min(next, source.size() - lanes);
        const auto color = scale_bytes(d, hn::LoadU(d, from + at), even, odd);
        hn::StoreU(stays_solid ? color : premultiply(d, color), d,
                   reinterpret_cast<Pixel*>(pixels + at));
    }
}

#endif

}  // namespace tilereel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilereel {

HWY_EXPORT(rasterize_items);
HWY_EXPORT(draw_blocks);
HWY_EXPORT(prepare_rows);
HWY_EXPORT(tint_run);

void rasterize(const RasterJob& job) noexcept { HWY_DYNAMIC_DISPATCH(rasterize_items)(job); }

void draw_stacks(const StackJob& job) noexcept { HWY_DYNAMIC_DISPATCH(draw_blocks)(job); }

Coverage prepare_pixels(const ImageView& source, bool blue_first, Color* pixels) noexcept {
    return HWY_DYNAMIC_DISPATCH(prepare_rows)(source, blue_first, pixels);
}

Coverage tint_pixels(const Color* source, std::size_t count, Coverage coverage, Color tint,
                     Color* pixels) noexcept {
    const Coverage result = tint.a == 255 ? coverage : std::max(coverage, Coverage::blended);
    HWY_DYNAMIC_DISPATCH(tint_run)({source, count}, result < Coverage::blended, tint, pixels);
    return result;
}

}  // namespace tilereel
#endif
