#include "runtime/render/raster.hpp"

#include <utility>

#include "runtime/render/pixel.hpp"

// Highway compiles this file once for each instruction set, by including it.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/render/raster.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tilereel::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

void rasterize_items(const RasterJob& job) { rasterize_reference(job); }

Coverage prepare_rows(const ImageView& source, bool blue_first, Color* pixels) {
    return prepare_pixels_reference(source, blue_first, pixels);
}

#else

namespace hn = hwy::HWY_NAMESPACE;

using Pixel = std::uint32_t;
constexpr std::size_t widest = 16;

/// A rectangle of a prepared sprite and the same rectangle of the target.
struct Block {
    const Color* source;
    std::ptrdiff_t source_width;
    std::uint8_t* target;
    std::ptrdiff_t stride;
    std::ptrdiff_t width;
    std::ptrdiff_t height;
    Blend blend;
};

HWY_NOINLINE void blend_translucent(const Color* source, Color* target, std::size_t count) {
    for (std::size_t index = 0; index < count; ++index) {
        target[index] = blended(source[index], target[index], true);
    }
}

HWY_NOINLINE void mix_translucent(const Color* source, Color* target, std::size_t count,
                                  Blend blend) {
    for (std::size_t index = 0; index < count; ++index) {
        target[index] = mixed_into(source[index], target[index], true, blend);
    }
}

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

template <Coverage coverage, bool target_alpha, class D>
HWY_INLINE void put(D d, const Color* source, Color* target, Blend blend) {
    auto* into = reinterpret_cast<Pixel*>(target);
    const auto top = hn::LoadU(d, reinterpret_cast<const Pixel*>(source));
    if constexpr (coverage == Coverage::opaque) {
        hn::StoreU(top, d, into);
    } else if constexpr (coverage == Coverage::cut_out) {
        hn::StoreU(cut_over(d, top, hn::LoadU(d, into)), d, into);
    } else {
        const auto bottom = hn::LoadU(d, into);
        if (target_alpha &&
            HWY_UNLIKELY(!hn::AllTrue(d, hn::Eq(hn::ShiftRight<24>(bottom), hn::Set(d, 255))))) {
            return coverage == Coverage::mixed
                       ? mix_translucent(source, target, hn::Lanes(d), blend)
                       : blend_translucent(source, target, hn::Lanes(d));
        }
        if constexpr (coverage == Coverage::mixed) {
            hn::StoreU(mix_over(d, top, hn::Or(bottom, hn::Set(d, 0xFF000000U)), blend), d, into);
        } else {
            hn::StoreU(blend_over(d, top, bottom), d, into);
        }
    }
}

/// Draws the columns that fill whole vectors, and passes the rest to vectors half as wide.
template <Coverage coverage, bool target_alpha, std::size_t most = widest>
HWY_INLINE void draw(Block block) {
    const hn::CappedTag<Pixel, most> d;
    const auto lanes = static_cast<std::ptrdiff_t>(hn::Lanes(d));
    const std::ptrdiff_t filled = block.width & -lanes;
    const Color* source = block.source;
    std::uint8_t* target = block.target;
    if (filled == lanes) {
        for (std::ptrdiff_t y = 0; y < block.height; ++y) {
            put<coverage, target_alpha>(d, source + y * block.source_width,
                                        reinterpret_cast<Color*>(target + y * block.stride),
                                        block.blend);
        }
    } else if (filled > 0) {
        for (std::ptrdiff_t y = 0; y < block.height; ++y) {
            for (std::ptrdiff_t x = 0; x < filled; x += lanes) {
                put<coverage, target_alpha>(d, source + y * block.source_width + x,
                                            reinterpret_cast<Color*>(target + y * block.stride) + x,
                                            block.blend);
            }
        }
    }
    if constexpr (hn::MaxLanes(d) > 1) {
        if (filled < block.width) {
            block.source += filled;
            block.target += filled * 4;
            block.width -= filled;
            draw<coverage, target_alpha, hn::MaxLanes(d) / 2>(block);
        }
    }
}

HWY_NOINLINE void draw_mixed(bool target_alpha, Block block) {
    if (target_alpha) {
        draw<Coverage::mixed, true>(block);
    } else {
        draw<Coverage::mixed, false>(block);
    }
}

HWY_INLINE void draw_any(Coverage coverage, bool target_alpha, const Block& block) {
    if (coverage == Coverage::opaque) {
        draw<Coverage::opaque, false>(block);
    } else if (coverage == Coverage::cut_out) {
        draw<Coverage::cut_out, false>(block);
    } else if (coverage == Coverage::mixed) {
        draw_mixed(target_alpha, block);
    } else if (target_alpha) {
        draw<Coverage::blended, true>(block);
    } else {
        draw<Coverage::blended, false>(block);
    }
}

HWY_NOINLINE void draw_clipped(const RasterJob& job, const PreparedSprite& prepared, Coord item_x,
                               Coord item_y) {
    const Coord x = item_x + prepared.x;
    const Coord y = item_y + prepared.y;
    const Rect part = intersect({x, y, prepared.width, prepared.height}, job.clip);
    if (!part.empty()) {
        draw_any(
            prepared.coverage, has_alpha(job.target.format),
            {prepared.pixels + (part.y - y) * prepared.width + (part.x - x), prepared.width,
             reinterpret_cast<std::uint8_t*>(pixel_at(job.target, part.x, part.y - job.first_row)),
             job.target.stride, part.width, part.height, prepared.blend});
    }
}

/// A prepared sprite that lies on the whole of a tile, and the next one up.
struct Overlay {
    const Pixel* pixels;
    const Overlay* above;
    bool is_blended;
};

/// Stores a piece of a tile: `vectors` are its opaque pixels from `start` on, and `offsets` their
/// places from `target`, in bytes. They are a pack, since no array can hold SVE's vectors.
template <class D, std::size_t... index, class... Vectors>
HWY_INLINE void finish_piece(D d, std::index_sequence<index...> /*indexes*/, const Overlay* overlay,
                             std::ptrdiff_t start, std::uint8_t* target,
                             const std::array<std::ptrdiff_t, sizeof...(index)>& offsets,
                             Vectors... vectors) {
    for (; overlay != nullptr; overlay = overlay->above) {
        const Pixel* top = overlay->pixels + start;
        if (overlay->is_blended) {
            ((vectors = blend_over(d, hn::LoadU(d, top + index * hn::Lanes(d)), vectors)), ...);
        } else {
            ((vectors = cut_over(d, hn::LoadU(d, top + index * hn::Lanes(d)), vectors)), ...);
        }
    }
    (hn::StoreU(vectors, d, reinterpret_cast<Pixel*>(target + offsets[index])), ...);
}

/// Opaque tiles side by side, and whatever lies on them. A cell's layers are blended in registers,
/// so that its pixels in the target are written once and never read.
class Strip {
public:
    [[nodiscard]] static bool starts_with(const PreparedSprite& prepared) {
        return prepared.coverage == Coverage::opaque && prepared.x == 0 && prepared.y == 0 &&
               prepared.width % 8 == 0 && prepared.height % 8 == 0 && prepared.width <= 256;
    }

    /// Draws from `first` for as long as the items fit this pattern, and returns the next.
    const DrawItem* draw(const RasterJob& job, const DrawItem* first, const DrawItem* end) {
        const PreparedSprite& base = job.prepared_sprites[first->sprite];
        area_ = {first->x, first->y, 0, base.height};
        width_ = base.width;
        const DrawItem* const after_tiles = take_tiles(job.prepared_sprites, first, end);
        const Rect part = intersect(area_, job.clip);
        if (part.empty()) {
            return after_tiles;
        }
        // The tiles that the clip cuts are drawn one prepared sprite at a time.
        whole_from_ = (part.x - area_.x + width_ - 1) / width_;
        whole_to_ = part.height == area_.height ? (part.right() - area_.x) / width_ : 0;
        whole_to_ = std::max(whole_from_, whole_to_);
        leftover_count_ = 0;
        tiles_with_leftovers_ = 0;
        for (std::ptrdiff_t index = 0; index < whole_from_; ++index) {
            leave_over(first + index, index);
        }
        for (std::ptrdiff_t index = whole_to_; index < after_tiles - first; ++index) {
            leave_over(first + index, index);
        }
        const DrawItem* const next = take_overlays(job.prepared_sprites, after_tiles, end);
        if (width_ % widest == 0) {
            write(hn::CappedTag<Pixel, widest>(), std::make_index_sequence<4>(), job);
        } else {
            write(hn::CappedTag<Pixel, 8>(), std::make_index_sequence<8>(), job);
        }
        for (const DrawItem* item : std::span(leftovers_).first(leftover_count_)) {
            draw_clipped(job, job.prepared_sprites[item->sprite], item->x, item->y);
        }
        return next;
    }

private:
    static constexpr std::ptrdiff_t most_tiles = 64;
    static constexpr std::ptrdiff_t most_overlays = 256;
    static constexpr std::ptrdiff_t tiny_pixels = 64;

    /// The item, and all that follow on its tile, are drawn after the strip is written.
    void leave_over(const DrawItem* item, std::ptrdiff_t tile) {
        leftovers_[leftover_count_++] = item;
        tiles_with_leftovers_ |= std::uint64_t{1} << tile;
    }

    const DrawItem* take_tiles(const PreparedSprite* prepared_sprites, const DrawItem* item,
                               const DrawItem* end) {
        std::ptrdiff_t count = 0;
        for (Coord x = area_.x; item != end && count < most_tiles; ++item, ++count, x += width_) {
            const PreparedSprite& prepared = prepared_sprites[item->sprite];
            if (item->x != x || item->y != area_.y || prepared.coverage != Coverage::opaque ||
                prepared.width != width_ || prepared.height != area_.height ||
                (prepared.x | prepared.y) != 0) {
                break;
            }
            tiles_[count] = {reinterpret_cast<const Pixel*>(prepared.pixels), nullptr, false};
            tops_[count] = &tiles_[count];
        }
        area_.width = count * width_;
        return item;
    }

    const DrawItem* take_overlays(const PreparedSprite* prepared_sprites, const DrawItem* item,
                                  const DrawItem* end) {
        end = item + std::min(end - item, most_overlays);
        const bool is_tiny = width_ * area_.height == tiny_pixels;
        Overlay* overlay = overlays_.data();
        for (; item != end && item->y == area_.y && item->x >= area_.x && item->x < area_.right();
             ++item) {
            const PreparedSprite& prepared = prepared_sprites[item->sprite];
            const auto offset = static_cast<std::uint32_t>(item->x - area_.x);
            const std::uint32_t index = offset / static_cast<std::uint32_t>(width_);
            const std::ptrdiff_t x = offset - index * width_ + prepared.x;
            if (x < 0 || prepared.y < 0 || x + prepared.width > width_ ||
                prepared.y + prepared.height > area_.height) {
                break;
            }
            if (prepared.width < width_ || prepared.height < area_.height ||
                prepared.coverage == Coverage::mixed ||
                ((tiles_with_leftovers_ >> index) & 1U) != 0) {
                leave_over(item, index);
                continue;
            }
            *overlay = {reinterpret_cast<const Pixel*>(prepared.pixels), nullptr,
                        prepared.coverage == Coverage::blended};
            if (is_tiny) {
                compose_tiny(index, *overlay);
            } else {
                tops_[index]->above = overlay;
                tops_[index] = overlay++;
            }
        }
        return item;
    }

    /// An 8 x 8 tile is too little work to hide a mispredicted branch in write(), so it is
    /// blended beforehand.
    HWY_INLINE void compose_tiny(std::size_t index, const Overlay& overlay) {
        const hn::CappedTag<Pixel, widest> d;
        Pixel* const result = tiny_tiles_[index].data();
        const Pixel* const under = std::exchange(tiles_[index].pixels, result);
        for (std::size_t at = 0; at < tiny_pixels; at += hn::Lanes(d)) {
            const auto top = hn::LoadU(d, overlay.pixels + at);
            const auto bottom = hn::LoadU(d, under + at);
            hn::StoreU(overlay.is_blended ? blend_over(d, top, bottom) : cut_over(d, top, bottom),
                       d, result + at);
        }
    }

    /// The same piece of every tile before the next piece, so that few rows are open at a time.
    template <class D, std::size_t... index>
    void write(D d, std::index_sequence<index...> indexes, const RasterJob& job) const {
        if (whole_from_ == whole_to_) {
            return;
        }
        const auto lanes = static_cast<std::ptrdiff_t>(hn::Lanes(d));
        auto* const corner = reinterpret_cast<std::uint8_t*>(
            pixel_at(job.target, area_.x + whole_from_ * width_, area_.y - job.first_row));
        const std::span tiles(tiles_.data() + whole_from_, tiles_.data() + whole_to_);
        const std::ptrdiff_t tile_bytes = width_ * 4;
        std::array<std::ptrdiff_t, sizeof...(index)> offsets;
        std::ptrdiff_t start = 0;
        for (Point at; at.y < area_.height; start += lanes * std::ssize(offsets)) {
            for (std::ptrdiff_t& offset : offsets) {
                offset = at.y * job.target.stride + at.x * 4;
                at = at.x + lanes < width_ ? Point{at.x + lanes, at.y} : Point{0, at.y + 1};
            }
            std::uint8_t* target = corner;
            for (const Overlay& tile : tiles) {
                finish_piece(d, indexes, tile.above, start, target, offsets,
                             hn::LoadU(d, tile.pixels + start + index * hn::Lanes(d))...);
                target += tile_bytes;
            }
        }
    }

    alignas(64) std::array<std::array<Pixel, tiny_pixels>, most_tiles> tiny_tiles_;
    Rect area_;
    std::ptrdiff_t width_ = 0;
    std::ptrdiff_t whole_from_ = 0;
    std::ptrdiff_t whole_to_ = 0;
    std::array<Overlay, most_tiles> tiles_;
    std::array<Overlay*, most_tiles> tops_;
    std::array<Overlay, most_overlays> overlays_;
    std::array<const DrawItem*, most_tiles + most_overlays> leftovers_;
    std::size_t leftover_count_ = 0;
    std::uint64_t tiles_with_leftovers_ = 0;  // A bit for each.
};

void rasterize_items(const RasterJob& job) {
    Strip strip;
    const DrawItem* const end = job.items.data() + job.items.size();
    for (const DrawItem* item = job.items.data(); item != end;) {
        const PreparedSprite& prepared = job.prepared_sprites[item->sprite];
        if (job.items.size() > 1 && Strip::starts_with(prepared)) {
            item = strip.draw(job, item, end);
        } else {
            draw_clipped(job, prepared, item->x, item->y);
            ++item;
        }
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
    const auto alpha_byte = hn::Set(d, 0xFF000000U);
    const auto missing_alpha = has_alpha(source.format) ? hn::Zero(d) : alpha_byte;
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
            const auto alpha = hn::ShiftRight<24>(color);
            const auto factors = hn::Or(alpha, hn::ShiftLeft<16>(alpha));
            partial = hn::Or(partial, hn::Add(alpha, hn::Set(d, 1)));
            hn::StoreU(scale_bytes(d, hn::Or(color, alpha_byte), factors, factors), d,
                       reinterpret_cast<Pixel*>(pixels + x));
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

#endif

}  // namespace tilereel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilereel {

HWY_EXPORT(rasterize_items);
HWY_EXPORT(prepare_rows);

void rasterize(const RasterJob& job) noexcept { HWY_DYNAMIC_DISPATCH(rasterize_items)(job); }

Coverage prepare_pixels(const ImageView& source, bool blue_first, Color* pixels) noexcept {
    return HWY_DYNAMIC_DISPATCH(prepare_rows)(source, blue_first, pixels);
}

}  // namespace tilereel
#endif
