// The arithmetic of pixel.hpp, for a vector of pixels.
// Highway includes this once for each instruction set, so its guard is a toggle.
#if defined(TILEREEL_PIXEL_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef TILEREEL_PIXEL_INL_HPP
#undef TILEREEL_PIXEL_INL_HPP
#else
#define TILEREEL_PIXEL_INL_HPP
#endif

#include <hwy/highway.h>

#include "runtime/render/pixel.hpp"

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace tilereel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Pixel = std::uint32_t;
constexpr std::size_t widest = 16;

/// scaled() for each byte. The factors of the even bytes, and of the odd ones, fill 16 bits each.
template <class D>
HWY_INLINE hn::Vec<D> scale_bytes(D d, hn::Vec<D> values, hn::Vec<D> even_factors,
                                  hn::Vec<D> odd_factors) {
    const hn::Repartition<std::uint16_t, D> d16;
    const auto half = hn::Set(d16, 128);
    const auto by_255 = hn::Set(d16, 257);
    const auto pairs = hn::BitCast(d16, values);
    const auto even = hn::Mul(hn::And(pairs, hn::Set(d16, 0xFF)), hn::BitCast(d16, even_factors));
    const auto odd = hn::Mul(hn::ShiftRight<8>(pairs), hn::BitCast(d16, odd_factors));
    return hn::BitCast(d, hn::Or(hn::MulHigh(hn::Add(even, half), by_255),
                                 hn::ShiftLeft<8>(hn::MulHigh(hn::Add(odd, half), by_255))));
}

/// 255 less the alpha, in both halves of each pixel.
template <class D>
HWY_INLINE hn::Vec<D> clearness(D /*d*/, hn::Vec<D> pixels) {
    const auto rest = hn::ShiftRight<24>(hn::Not(pixels));
    return hn::Or(rest, hn::ShiftLeft<16>(rest));
}

template <class D>
HWY_INLINE hn::Vec<D> blend_over(D d, hn::Vec<D> top, hn::Vec<D> bottom) {
    const auto rest = clearness(d, top);
    return hn::Add(top, scale_bytes(d, bottom, rest, rest));
}

/// mixed(), for an opaque `bottom`.
template <class D>
HWY_INLINE hn::Vec<D> mix_over(D d, hn::Vec<D> top, hn::Vec<D> bottom, Blend blend) {
    if (blend.mode == BlendMode::add) {
        const hn::Repartition<std::uint8_t, D> d8;
        const auto ceiling = hn::Set(d, blend.ceiling * 0x00010001U);
        const auto room = scale_bytes(d, hn::Not(bottom), ceiling, ceiling);
        return hn::Add(bottom,
                       hn::BitCast(d, hn::Min(hn::BitCast(d8, top), hn::BitCast(d8, room))));
    }
    const auto low_bytes = hn::Set(d, 0x00FF00FFU);
    const auto even = hn::And(top, low_bytes);
    const auto odd = hn::And(hn::ShiftRight<8>(top), low_bytes);
    if (blend.mode == BlendMode::multiply) {
        const auto rest = clearness(d, top);
        return scale_bytes(d, bottom, hn::Add(even, rest), hn::Add(odd, rest));
    }
    return hn::Add(top, scale_bytes(d, bottom, hn::Xor(even, low_bytes), hn::Xor(odd, low_bytes)));
}

template <class D>
HWY_INLINE hn::Vec<D> cut_over(D d, hn::Vec<D> top, hn::Vec<D> bottom) {
    return hn::IfThenElse(hn::Eq(top, hn::Zero(d)), bottom, top);
}

}  // namespace tilereel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
