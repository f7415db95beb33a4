// Draws a row of tiles with what lies on them.
// Highway includes this once for each instruction set, so its guard is a toggle.
#if defined(TILEREEL_STRIP_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef TILEREEL_STRIP_INL_HPP
#undef TILEREEL_STRIP_INL_HPP
#else
#define TILEREEL_STRIP_INL_HPP
#endif

#include <hwy/highway.h>

#include <array>
#include <utility>

#include "runtime/raster/stamp-inl.hpp"

#if HWY_TARGET != HWY_SCALAR
HWY_BEFORE_NAMESPACE();
namespace tilereel::HWY_NAMESPACE {

/// A prepared sprite that lies on the whole of a tile, and the next one up.
struct Overlay {
    const Pixel* pixels;
    const Overlay* above;
    bool is_blended;
};

/// The places of a piece's vectors from its first, if each follows the one before.
template <class D>
struct InARow {
    HWY_INLINE std::size_t operator[](std::size_t index) const { return index * hn::Lanes(D()); }
};

/// Stores a piece of a tile: `vectors` are its opaque pixels at `sources` from `start`, and
/// `offsets` their places from `target`, in bytes. They are a pack, since no array can hold SVE's
/// vectors.
template <class D, std::size_t... index, class Sources, class... Vectors>
HWY_INLINE void finish_piece(D d, std::index_sequence<index...> /*indexes*/, const Overlay* overlay,
                             std::ptrdiff_t start, const Sources& sources, std::uint8_t* target,
                             const std::array<std::ptrdiff_t, sizeof...(index)>& offsets,
                             Vectors... vectors) {
    for (; overlay != nullptr; overlay = overlay->above) {
        const Pixel* top = overlay->pixels + start;
        if (overlay->is_blended) {
            ((vectors = blend_over(d, hn::LoadU(d, top + sources[index]), vectors)), ...);
        } else {
            ((vectors = cut_over(d, hn::LoadU(d, top + sources[index]), vectors)), ...);
        }
    }
    (hn::StoreU(vectors, d, reinterpret_cast<Pixel*>(target + offsets[index])), ...);
}

/// As finish_piece(), but `vectors` are the target's pixels, which have alpha, and `tile` lies on
/// them. `straight` is that tile as it is over nothing, or null.
template <class D, std::size_t... index, class... Vectors>
HWY_INLINE void finish_piece_with_alpha(D d, std::index_sequence<index...> indexes,
                                        const Overlay* tile, const Pixel* straight,
                                        std::ptrdiff_t start, std::uint8_t* target,
                                        const std::array<std::ptrdiff_t, sizeof...(index)>& offsets,
                                        Vectors... vectors) {
    if (all_opaque(d, vectors...)) {
        return finish_piece(d, indexes, tile, start, InARow<D>(), target, offsets, vectors...);
    }
    auto any = hn::Zero(d);
    ((any = hn::Or(any, vectors)), ...);
    if (straight != nullptr && all_have_alpha(d, any, 0)) {
        ((vectors =
              replace_under(d, hn::LoadU(d, straight + start + index * hn::Lanes(d)), vectors)),
         ...);
        tile = tile->above;
    }
    for (; tile != nullptr && !tile->is_blended; tile = tile->above) {
        const Pixel* top = tile->pixels + start;
        ((vectors = cut_over(d, hn::LoadU(d, top + index * hn::Lanes(d)), vectors)), ...);
    }
    (hn::StoreU(vectors, d, reinterpret_cast<Pixel*>(target + offsets[index])), ...);
    for (; tile != nullptr; tile = tile->above) {
        (put_on_translucent(d, tile->pixels + start + index * hn::Lanes(d),
                            reinterpret_cast<Pixel*>(target + offsets[index]), {}),
         ...);
    }
}

/// What a strip's lowest tiles let through.
enum class Below : std::uint8_t { nothing, opaque_target, target_with_alpha };

/// Tiles side by side, and whatever lies on them. A cell's layers are blended in registers,
/// so that its pixels in the target are written once, and read only if the tiles are translucent.
class Strip {
public:
    [[nodiscard]] static bool starts_with(const PreparedSprite& prepared) {
        const bool fits = prepared.coverage == Coverage::opaque
                              ? prepared.width >= 8
                              : prepared.coverage == Coverage::blended && prepared.is_tile &&
                                    is_in_whole_pieces(prepared.width, prepared.height);
        return fits && prepared.x == 0 && prepared.y == 0 && prepared.width <= 256;
    }

    /// Draws from `first` for as long as the items fit this pattern, and returns the next.
    const DrawItem* draw(const RasterJob& job, const DrawItem* first, const DrawItem* end) {
        const PreparedSprite& base = job.prepared_sprites[first->sprite];
        area_ = {first->x, first->y, 0, base.height};
        width_ = base.width;
        coverage_ = base.coverage;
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
        if (whole_from_ < whole_to_) {
            write_whole(job);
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

    [[nodiscard]] static bool is_in_whole_pieces(Coord width, Coord height) {
        return width % 8 == 0 && height % 8 == 0;
    }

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
            if (item->x != x || item->y != area_.y || prepared.coverage != coverage_ ||
                prepared.width != width_ || prepared.height != area_.height ||
                (prepared.x | prepared.y) != 0) {
                break;
            }
            tiles_[count] = {reinterpret_cast<const Pixel*>(prepared.pixels), nullptr, true};
            straight_tiles_[count] = reinterpret_cast<const Pixel*>(prepared.straight);
            tops_[count] = &tiles_[count];
        }
        area_.width = count * width_;
        return item;
    }

    const DrawItem* take_overlays(const PreparedSprite* prepared_sprites, const DrawItem* item,
                                  const DrawItem* end) {
        end = item + std::min(end - item, most_overlays);
        const bool is_tiny = coverage_ == Coverage::opaque && width_ * area_.height == tiny_pixels;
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

    [[nodiscard]] std::uint8_t* corner_of_whole(const RasterJob& job) const {
        return reinterpret_cast<std::uint8_t*>(
            pixel_at(job.target, area_.x + whole_from_ * width_, area_.y - job.first_row));
    }

    /// Writes the tiles that the clip does not cut, of which there is at least one.
    void write_whole(const RasterJob& job) const {
        if (!is_in_whole_pieces(width_, area_.height)) {
            write_overlapping(hn::CappedTag<Pixel, 8>(), std::make_index_sequence<6>(), job);
        } else if (coverage_ == Coverage::opaque) {
            write<Below::nothing>(job);
        } else if (has_alpha(job.target.format)) {
            write<Below::target_with_alpha>(job);
        } else {
            write<Below::opaque_target>(job);
        }
    }

    template <Below below>
    void write(const RasterJob& job) const {
        if (hn::MaxLanes(hn::CappedTag<Pixel, widest>()) > 4 && width_ % widest == 0) {
            write_pieces<below>(hn::CappedTag<Pixel, widest>(), std::make_index_sequence<4>(), job);
        } else {
            write_pieces<below>(hn::CappedTag<Pixel, 8>(), std::make_index_sequence<8>(), job);
        }
    }

    /// The same piece of every tile before the next piece, so that few rows are open at a time.
    template <Below below, class D, std::size_t... index>
    void write_pieces(D d, std::index_sequence<index...> indexes, const RasterJob& job) const {
        const auto lanes = static_cast<std::ptrdiff_t>(hn::Lanes(d));
        std::uint8_t* const corner = corner_of_whole(job);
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
                if constexpr (below == Below::nothing) {
                    finish_piece(d, indexes, tile.above, start, InARow<D>(), target, offsets,
                                 hn::LoadU(d, tile.pixels + start + index * hn::Lanes(d))...);
                } else if constexpr (below == Below::opaque_target) {
                    finish_piece(
                        d, indexes, &tile, start, InARow<D>(), target, offsets,
                        hn::LoadU(d, reinterpret_cast<Pixel*>(target + offsets[index]))...);
                } else {
                    finish_piece_with_alpha(
                        d, indexes, &tile, straight_tiles_[&tile - tiles_.data()], start, target,
                        offsets,
                        hn::LoadU(d, reinterpret_cast<Pixel*>(target + offsets[index]))...);
                }
                target += tile_bytes;
            }
        }
    }

    /// As write_pieces(), for opaque tiles of any size. The last vector of a row overlaps the one
    /// before it, and the tile's last vector fills up the last piece.
    template <class D, std::size_t... index>
    HWY_NOINLINE void write_overlapping(D d, std::index_sequence<index...> indexes,
                                        const RasterJob& job) const {
        const auto lanes = static_cast<std::ptrdiff_t>(hn::Lanes(d));
        std::uint8_t* const corner = corner_of_whole(job);
        const std::span tiles(tiles_.data() + whole_from_, tiles_.data() + whole_to_);
        const std::ptrdiff_t tile_bytes = width_ * 4;
        std::array<std::ptrdiff_t, sizeof...(index)> sources;
        std::array<std::ptrdiff_t, sizeof...(index)> offsets;
        for (Point at; at.y < area_.height;) {
            for (std::size_t each = 0; each < offsets.size(); ++each) {
                const Point own{std::min<Coord>(at.x, width_ - lanes),
                                std::min(at.y, area_.height - 1)};
                sources[each] = own.y * width_ + own.x;
                offsets[each] = own.y * job.target.stride + own.x * 4;
                at = at.x + lanes < width_ ? Point{at.x + lanes, at.y} : Point{0, at.y + 1};
            }
            std::uint8_t* target = corner;
            for (const Overlay& tile : tiles) {
                finish_piece(d, indexes, tile.above, 0, sources, target, offsets,
                             hn::LoadU(d, tile.pixels + sources[index])...);
                target += tile_bytes;
            }
        }
    }

    alignas(64) std::array<std::array<Pixel, tiny_pixels>, most_tiles> tiny_tiles_;
    Rect area_;
    std::ptrdiff_t width_ = 0;
    Coverage coverage_ = Coverage::opaque;  // Of the lowest tiles.
    std::ptrdiff_t whole_from_ = 0;
    std::ptrdiff_t whole_to_ = 0;
    std::array<Overlay, most_tiles> tiles_;
    std::array<const Pixel*, most_tiles> straight_tiles_;
    std::array<Overlay*, most_tiles> tops_;
    std::array<Overlay, most_overlays> overlays_;
    std::array<const DrawItem*, most_tiles + most_overlays> leftovers_;
    std::size_t leftover_count_ = 0;
    std::uint64_t tiles_with_leftovers_ = 0;  // A bit for each.
};

}  // namespace tilereel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#endif
