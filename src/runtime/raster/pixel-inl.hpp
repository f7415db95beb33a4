// The arithmetic of pixel.hpp, for a vector of pixels.
// Highway includes this once for each instruction set, so its guard is a toggle.
#if defined(TILEREEL_PIXEL_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef TILEREEL_PIXEL_INL_HPP
#undef TILEREEL_PIXEL_INL_HPP
#else
#define TILEREEL_PIXEL_INL_HPP
#endif

#include <hwy/highway.h>

#include <array>

#include "runtime/model/build.hpp"
#include "runtime/model/pixel.hpp"

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace tilereel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Pixel = std::uint32_t;
constexpr std::size_t widest = 16;
using Widest = hn::CappedTag<Pixel, widest>;

/// Whether the usual cases have loops of their own. Few processors are left that have only SSSE3.
constexpr bool has_quick_loops = !is_built_small && HWY_TARGET != HWY_SSSE3;

/// LoadU(). GCC would load the vector again for each instruction that reads it.
template <class D>
HWY_INLINE hn::Vec<D> load_once(D d, const Pixel* pixels) {
    auto vector = hn::LoadU(d, pixels);
#if HWY_ARCH_X86 && HWY_COMPILER_GCC_ACTUAL && HWY_TARGET != HWY_EMU128
    asm("" : "+v"(vector.raw));
#endif
    return vector;
}

/// The even bytes of a vector and the odd ones, or factors for them. Each fills 16 bits.
template <class D>
HWY_INLINE hn::Vec<D> even_bytes(D d, hn::Vec<D> pixels) {
    return hn::And(pixels, hn::Set(d, 0x00FF00FFU));
}

template <class D>
HWY_INLINE hn::Vec<D> odd_bytes(D d, hn::Vec<D> pixels) {
    return hn::BitCast(d,
                       hn::ShiftRight<8>(hn::BitCast(hn::Repartition<std::uint16_t, D>(), pixels)));
}

template <class D>
HWY_INLINE hn::Vec<D> times(D d, hn::Vec<D> values, hn::Vec<D> factors) {
    const hn::Repartition<std::uint16_t, D> d16;
    return hn::BitCast(d, hn::Mul(hn::BitCast(d16, values), hn::BitCast(d16, factors)));
}

/// Pixels whose bytes are these products, each divided_by_255().
template <class D>
HWY_INLINE hn::Vec<D> from_products(D d, hn::Vec<D> even, hn::Vec<D> odd) {
    const hn::Repartition<std::uint16_t, D> d16;
    const auto half = hn::Set(d16, 128);
    const auto by_255 = hn::Set(d16, 257);
    return hn::BitCast(
        d, hn::Or(hn::MulHigh(hn::Add(hn::BitCast(d16, even), half), by_255),
                  hn::ShiftLeft<8>(hn::MulHigh(hn::Add(hn::BitCast(d16, odd), half), by_255))));
}

/// scaled() for each byte.
template <class D>
HWY_INLINE hn::Vec<D> scale_bytes(D d, hn::Vec<D> values, hn::Vec<D> even_factors,
                                  hn::Vec<D> odd_factors) {
    return from_products(d, times(d, even_bytes(d, values), even_factors),
                         times(d, odd_bytes(d, values), odd_factors));
}

/// The alpha, in both halves of each pixel.
template <class D>
HWY_INLINE hn::Vec<D> alphas(D d, hn::Vec<D> pixels) {
    alignas(16) static constexpr std::array<Pixel, 4> places{0x80038003U, 0x80078007U, 0x800B800BU,
                                                             0x800F800FU};
    if constexpr (hn::MaxLanes(d) >= 4) {
        return hn::TableLookupBytesOr0(pixels, hn::LoadDup128(d, places.data()));
    } else {
        const auto alpha = hn::ShiftRight<24>(pixels);
        return hn::Or(alpha, hn::ShiftLeft<16>(alpha));
    }
}

template <class D>
HWY_INLINE hn::Vec<D> clearness(D d, hn::Vec<D> pixels) {
    return hn::Xor(alphas(d, pixels), hn::Set(d, 0x00FF00FFU));
}

template <class D>
HWY_INLINE hn::Vec<D> made_opaque(D d, hn::Vec<D> pixels) {
    return hn::Or(pixels, hn::Set(d, 0xFF000000U));
}

template <class D>
HWY_INLINE bool all_have_alpha(D d, hn::Vec<D> pixels, Pixel alpha) {
    return hn::AllTrue(d, hn::Eq(hn::ShiftRight<24>(pixels), hn::Set(d, alpha)));
}

template <class D, class... Vectors>
HWY_INLINE bool all_opaque(D d, hn::Vec<D> common, Vectors... others) {
    ((common = hn::And(common, others)), ...);
    return all_have_alpha(d, common, 255);
}

template <class D>
HWY_INLINE hn::Vec<D> premultiply(D d, hn::Vec<D> pixels) {
    const auto factors = alphas(d, pixels);
    return scale_bytes(d, made_opaque(d, pixels), factors, factors);
}

/// straight(). A quotient is never within 1/510 of a whole number here, so floats round it right.
template <class D>
HWY_INLINE hn::Vec<D> straighten(D d, hn::Vec<D> pixels) {
    const hn::RebindToSigned<D> whole;
    const hn::Rebind<float, D> real;
    const auto alpha = hn::BitCast(whole, hn::ShiftRight<24>(pixels));
    const auto inverse =
        hn::Div(hn::Set(real, 1), hn::ConvertTo(real, hn::Max(alpha, hn::Set(whole, 1))));
    const auto factor = hn::Mul(inverse, hn::Set(real, 255));
    const auto half = hn::Add(hn::ConvertTo(real, hn::ShiftRight<1>(alpha)), hn::Set(real, 0.5F));
    const auto rounding = hn::Mul(half, inverse);
    auto result = hn::And(pixels, hn::Set(d, 0xFF000000U));
    for (const int shift : {0, 8, 16}) {
        const auto value = hn::And(hn::ShiftRightSame(pixels, shift), hn::Set(d, 0xFF));
        const auto quotient =
            hn::MulAdd(hn::ConvertTo(real, hn::BitCast(whole, value)), factor, rounding);
        result = hn::Or(result,
                        hn::ShiftLeftSame(hn::BitCast(d, hn::ConvertTo(whole, quotient)), shift));
    }
    return result;
}

template <class D>
HWY_INLINE hn::Vec<D> blend_over(D d, hn::Vec<D> top, hn::Vec<D> bottom) {
    const auto rest = clearness(d, top);
    return hn::Add(top, scale_bytes(d, bottom, rest, rest));
}

/// blend_over() in fewer instructions, for a `top` with this PreparedSprite::veil.
template <class D>
HWY_INLINE hn::Vec<D> veil_over(D d, hn::Vec<D> top, hn::Vec<D> bottom, hn::Vec<D> veil) {
    const hn::Repartition<std::int16_t, D> d16;
    const auto factors = hn::IfThenElse(hn::Eq(top, hn::Zero(d)), hn::Set(d, 0x7FFF7FFFU), veil);
    const auto faded = [&](hn::Vec<D> bytes) {
        return hn::BitCast(d,
                           hn::MulFixedPoint15(hn::BitCast(d16, bytes), hn::BitCast(d16, factors)));
    };
    return hn::Add(hn::Add(top, faded(even_bytes(d, bottom))),
                   hn::ShiftLeft<8>(faded(odd_bytes(d, bottom))));
}

/// mixed(), for a mode other than normal.
template <class D>
HWY_INLINE hn::Vec<D> mix_over(D d, hn::Vec<D> top, hn::Vec<D> bottom, Blend blend) {
    if (blend.mode == BlendMode::add) {
        const hn::Repartition<std::uint8_t, D> d8;
        const auto ceiling = hn::Set(d, blend.ceiling * 0x00010001U);
        const auto room = scale_bytes(d, hn::Not(bottom), ceiling, ceiling);
        return hn::Add(bottom,
                       hn::BitCast(d, hn::Min(hn::BitCast(d8, top), hn::BitCast(d8, room))));
    }
    if (blend.mode == BlendMode::multiply) {
        const auto even = even_bytes(d, top);
        const auto odd = odd_bytes(d, top);
        const auto rest = clearness(d, top);
        const auto bare = clearness(d, bottom);
        return from_products(
            d, hn::Add(times(d, even_bytes(d, bottom), hn::Add(even, rest)), times(d, even, bare)),
            hn::Add(times(d, odd_bytes(d, bottom), hn::Add(odd, rest)), times(d, odd, bare)));
    }
    const auto dark = hn::Not(top);
    return hn::Add(top, scale_bytes(d, bottom, even_bytes(d, dark), odd_bytes(d, dark)));
}

/// blended() and mixed_into(), for a target whose pixels are not all opaque.
template <class D>
HWY_INLINE hn::Vec<D> over_translucent(D d, hn::Vec<D> top, hn::Vec<D> target, Blend blend = {}) {
    auto result = top;
    if (blend.mode != BlendMode::normal) {
        result = mix_over(d, top, premultiply(d, target), blend);
    } else if (!all_have_alpha(d, target, 0)) {
        result = blend_over(d, top, premultiply(d, target));
    }
    return hn::IfThenElse(hn::Eq(top, hn::Zero(d)), target, straighten(d, result));
}

/// mixed_into(), for a target that is opaque or has no alpha.
template <class D>
HWY_INLINE hn::Vec<D> mix_over_opaque(D d, hn::Vec<D> top, hn::Vec<D> target, Blend blend) {
    return hn::IfThenElse(hn::Eq(top, hn::Zero(d)), target,
                          mix_over(d, top, made_opaque(d, target), blend));
}

/// `top` wherever it is not clear.
template <class D>
HWY_INLINE hn::Vec<D> replace_under(D d, hn::Vec<D> top, hn::Vec<D> bottom) {
    return hn::IfThenElse(hn::Eq(top, hn::Zero(d)), bottom, top);
}

/// The same, for a `top` whose pixels are each clear or opaque.
template <class D>
HWY_INLINE hn::Vec<D> cut_over(D d, hn::Vec<D> top, hn::Vec<D> bottom) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4  // These choose by the sign in one instruction.
    const hn::RebindToSigned<D> whole;
    const auto signs = hn::BitCast(whole, top);
    return hn::BitCast(d, hn::IfNegativeThenElse(signs, signs, hn::BitCast(whole, bottom)));
#else
    return replace_under(d, top, bottom);
#endif
}

/// Whether store_cut_out() needs no load. Elsewhere, a masked store is slower than a load.
constexpr bool has_masked_stores = HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3;

/// cut_over(), on the pixels at `target`.
template <class D>
HWY_INLINE void store_cut_out(D d, hn::Vec<D> top, Pixel* target) {
    if constexpr (has_masked_stores) {
        hn::BlendedStore(top, hn::Ne(top, hn::Zero(d)), d, target);
    } else {
        hn::StoreU(cut_over(d, top, hn::LoadU(d, target)), d, target);
    }
}

/// all_opaque(), for pixels that are each clear or opaque.
template <class D>
HWY_INLINE bool is_solid(D /*d*/, hn::Vec<D> pixels) {
    const hn::RebindToSigned<D> whole;
#if HWY_ARCH_X86 && HWY_TARGET >= HWY_AVX2 && HWY_TARGET <= HWY_SSE4  // A mask is its signs.
    return hn::AllTrue(whole, hn::MaskFromVec(hn::BitCast(whole, pixels)));
#else
    return hn::AllTrue(whole, hn::Lt(hn::BitCast(whole, pixels), hn::Zero(whole)));
#endif
}

}  // namespace tilereel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
