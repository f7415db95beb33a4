#include "runtime/gpu/quads.hpp"

// Highway compiles this file once for each instruction set, by including it.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/gpu/quads.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tilereel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

std::size_t place_quads(std::span<const DrawItem> items, const AtlasPiece* pieces,
                        Material material, const ToScreen to_screen, Quad* quads) {
    auto* out = reinterpret_cast<float*>(quads);
#if HWY_TARGET != HWY_SCALAR
    const hn::CappedTag<float, 16> d;
    const hn::RebindToSigned<decltype(d)> whole;
    const auto scale = hn::LoadDup128(d, to_screen.scale.data());
    const auto shift = hn::LoadDup128(d, to_screen.shift.data());
#endif
    std::size_t count = 0;
    for (; count < items.size(); ++count, out += 16) {
        const DrawItem& item = items[count];
        const AtlasPiece& piece = pieces[item.sprite];
        if (piece.area.width == 0 || piece.material != material) {
            break;
        }
        const auto x = static_cast<std::int32_t>(item.x + piece.area.x);
        const auto y = static_cast<std::int32_t>(item.y + piece.area.y);
#if HWY_TARGET == HWY_SCALAR
        const std::array<float, 4> at{static_cast<float>(x), static_cast<float>(y)};
        for (std::size_t index = 0; index < 16; ++index) {
            const std::size_t part = index % 4;
            out[index] =
                (piece.corners[index] + at[part]) * to_screen.scale[part] + to_screen.shift[part];
        }
#else
        const auto x_and_y = hn::InterleaveLower(whole, hn::Set(whole, x), hn::Set(whole, y));
        const auto at = hn::ConvertTo(d, hn::ShiftRightLanes<2>(whole, x_and_y));
        HWY_UNROLL(4)
        for (std::size_t index = 0; index < 16; index += hn::Lanes(d)) {
            const auto corners = hn::Add(hn::LoadU(d, &piece.corners[index]), at);
            hn::StoreU(hn::MulAdd(corners, scale, shift), d, out + index);
        }
#endif
    }
    return count;
}

}  // namespace tilereel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilereel {

HWY_EXPORT(place_quads);

std::size_t write_quads(std::span<const DrawItem> items, const AtlasPiece* pieces,
                        Material material, const ToScreen& to_screen, Quad* quads) noexcept {
    return HWY_DYNAMIC_DISPATCH(place_quads)(items, pieces, material, to_screen, quads);
}

}  // namespace tilereel
#endif
