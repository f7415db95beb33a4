#include "runtime/raster/transfer.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "runtime/model/arithmetic.hpp"

// Highway compiles this file once for each instruction set, by including it.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/raster/transfer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tilereel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <bool scatters, std::size_t bytes>
HWY_INLINE void move_each(const ImageView& any, const ImageView& plain, const Rect area) {
    const std::ptrdiff_t step = step_of(any);
    for (Coord y = area.y; y < area.bottom() && area.width > 0; ++y) {
        std::uint8_t* const theirs = bytes_at(any, {area.x, y});
        std::uint8_t* const ours = bytes_at(plain, {area.x, y});
        for (Coord x = 0; x < area.width; ++x) {
            if constexpr (scatters) {
                std::memcpy(theirs + x * step, ours + x * 4, bytes);
            } else {
                std::memcpy(ours + x * 4, theirs + x * step, bytes);
            }
        }
    }
}

#if HWY_TARGET != HWY_SCALAR

/// Moves four pixels of `bytes` each that lie `pitch` apart. It touches 16 bytes, so `spare` more
/// pixels must follow them, and be stored afterwards.
template <std::ptrdiff_t bytes, std::ptrdiff_t pitch>
struct Quad {
    using Tag = hn::FixedTag<std::uint8_t, 16>;
    using Order = std::array<std::uint8_t, 16>;
    static constexpr Coord spare = 8 - bytes - pitch;

    static HWY_INLINE hn::Vec<Tag> load(const std::uint8_t* at) {
        static constexpr Order spread{0, 1, 2, 2, 3, 4, 5, 5, 6, 7, 8, 8, 9, 10, 11, 11};
        const auto pixels = hn::LoadU(Tag(), at);
        return pitch == 4 ? pixels : hn::TableLookupBytes(pixels, hn::LoadU(Tag(), spread.data()));
    }

    static HWY_INLINE void store(hn::Vec<Tag> pixels, std::uint8_t* at) {
        static constexpr Order packed{0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0};
        static constexpr Order fourth{0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255};
        if constexpr (pitch == 3) {
            pixels = hn::TableLookupBytes(pixels, hn::LoadU(Tag(), packed.data()));
        } else if constexpr (bytes == 3) {
            const auto kept = hn::LoadU(Tag(), fourth.data());
            pixels = hn::Or(hn::And(kept, hn::LoadU(Tag(), at)), hn::AndNot(kept, pixels));
        }
        hn::StoreU(pixels, Tag(), at);
    }
};

/// Moves 4 x 4 pixels, of which each vector is a row on one side and a column on the other.
template <class From, class To>
HWY_INLINE void transpose(const std::uint8_t* from, std::ptrdiff_t from_apart, std::uint8_t* to,
                          std::ptrdiff_t to_apart) {
    const hn::FixedTag<std::uint8_t, 16> d8;
    const hn::FixedTag<std::uint32_t, 4> d32;
    const hn::FixedTag<std::uint64_t, 2> d64;
    const auto a = hn::BitCast(d32, From::load(from));
    const auto b = hn::BitCast(d32, From::load(from + from_apart));
    const auto c = hn::BitCast(d32, From::load(from + 2 * from_apart));
    const auto d = hn::BitCast(d32, From::load(from + 3 * from_apart));
    const auto low_ab = hn::BitCast(d64, hn::InterleaveLower(d32, a, b));
    const auto low_cd = hn::BitCast(d64, hn::InterleaveLower(d32, c, d));
    const auto high_ab = hn::BitCast(d64, hn::InterleaveUpper(d32, a, b));
    const auto high_cd = hn::BitCast(d64, hn::InterleaveUpper(d32, c, d));
    To::store(hn::BitCast(d8, hn::InterleaveLower(d64, low_ab, low_cd)), to);
    To::store(hn::BitCast(d8, hn::InterleaveUpper(d64, low_ab, low_cd)), to + to_apart);
    To::store(hn::BitCast(d8, hn::InterleaveLower(d64, high_ab, high_cd)), to + 2 * to_apart);
    To::store(hn::BitCast(d8, hn::InterleaveUpper(d64, high_ab, high_cd)), to + 3 * to_apart);
}

/// Returns how many columns it moved.
template <bool scatters, std::ptrdiff_t bytes, std::ptrdiff_t pitch>
Coord move_by_vectors(const ImageView any, const ImageView plain) {
    using Theirs = Quad<bytes, pitch>;
    using Ours = Quad<4, 4>;
    const auto whole = [](Coord count) { return std::max<Coord>(0, count) / 4 * 4; };
    const std::ptrdiff_t step = step_of(any);
    if (step == pitch) {
        const Coord width = whole(any.size.width - Theirs::spare);
        for (Coord y = 0; y < any.size.height; ++y) {
            std::uint8_t* theirs = bytes_at(any, {0, y});
            std::uint8_t* ours = bytes_at(plain, {0, y});
            HWY_UNROLL(4)
            for (Coord x = 0; x < width; x += 4, theirs += 4 * pitch, ours += 16) {
                if constexpr (scatters) {
                    Theirs::store(Ours::load(ours), theirs);
                } else {
                    Ours::store(Theirs::load(theirs), ours);
                }
            }
        }
        return width;
    }
    if (any.stride != pitch) {
        return 0;
    }
    const Size size{whole(any.size.width), whole(any.size.height - Theirs::spare)};
    for (Coord x = 0; x < size.width; x += 4) {
        std::uint8_t* theirs = bytes_at(any, {x, 0});
        std::uint8_t* ours = bytes_at(plain, {x, 0});
        // The processor foresees no such jumps.
        for (Coord ahead = x + 8; ahead < std::min(x + 12, size.width); ++ahead) {
            const std::uint8_t* const column = theirs + (ahead - x) * step;
            for (Coord byte = 0; byte < any.size.height * pitch; byte += 64) {
                hwy::Prefetch(column + byte);
            }
            hwy::Prefetch(column + any.size.height * pitch - 1);
        }
        const std::ptrdiff_t next_line = x + 32 < size.width ? 128 + x / 4 % 4 * plain.stride : 0;
        for (Coord y = 0; y < size.height; y += 4, theirs += 4 * pitch, ours += 4 * plain.stride) {
            hwy::Prefetch(ours + next_line);
            if constexpr (scatters) {
                transpose<Ours, Theirs>(ours, plain.stride, theirs, step);
            } else {
                transpose<Theirs, Ours>(theirs, step, ours, plain.stride);
            }
        }
        move_each<scatters, bytes>(any, plain, {x, size.height, 4, any.size.height - size.height});
    }
    return size.width;
}

#endif

template <bool scatters, std::ptrdiff_t bytes>
void move_pixels(const ImageView& any, const ImageView& plain) {
    Coord done = 0;
#if HWY_TARGET != HWY_SCALAR
    done = move_by_vectors<scatters, bytes, 4>(any, plain);
    if constexpr (bytes == 3) {
        done = done == 0 ? move_by_vectors<scatters, 3, 3>(any, plain) : done;
    }
#endif
    move_each<scatters, bytes>(any, plain, {done, 0, any.size.width - done, any.size.height});
}

void transfer(const ImageView& any, const ImageView& plain, bool scatters) {
    if (pixel_bytes(any.format) == 3) {
        scatters ? move_pixels<true, 3>(any, plain) : move_pixels<false, 3>(any, plain);
    } else {
        scatters ? move_pixels<true, 4>(any, plain) : move_pixels<false, 4>(any, plain);
    }
}

}  // namespace tilereel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilereel {

HWY_EXPORT(transfer);

void gather_pixels(const ImageView& from, const ImageView& plain) noexcept {
    HWY_DYNAMIC_DISPATCH(transfer)(from, plain, false);
}

void scatter_pixels(const ImageView& plain, const ImageView& to) noexcept {
    HWY_DYNAMIC_DISPATCH(transfer)(to, plain, true);
}

}  // namespace tilereel
#endif
