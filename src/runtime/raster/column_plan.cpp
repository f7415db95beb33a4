#include "runtime/raster/column_plan.hpp"

#include "runtime/model/pixel.hpp"

// Highway compiles this file once for each instruction set, by including it.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/raster/column_plan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "runtime/raster/pixel-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilereel::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR

std::int32_t piece_lanes() { return 1; }  // So that there are no pieces.
void copy_pieces(const CellShuffles&, const ShuffledRows&, const SpriteId*) {}
void lay_pieces(const CellShuffles&, const ShuffledRows&, std::span<const LaidSprite>) {}

#else

using PieceTag = hn::CappedTag<Pixel, widest>;

std::int32_t piece_lanes() { return static_cast<std::int32_t>(hn::Lanes(PieceTag())); }

enum class Put : std::uint8_t { whole_vector, own_lanes, cut_out, blend };

template <Put put>
HWY_INLINE void put_piece(const CellShuffles::Piece piece, const std::int32_t* orders,
                          const Color* sprite, const ShuffledRows job) {
    const PieceTag d;
    const hn::RebindToSigned<PieceTag> whole;
    const std::int32_t lanes = piece_lanes();
    const auto is_second = hn::RebindMask(d, hn::MaskFromVec(hn::LoadU(whole, orders)));
    const auto order = hn::LoadU(whole, orders + lanes);
    const auto indexes = hn::IndicesFromVec(d, hn::And(order, hn::Set(whole, lanes - 1)));
    const auto is_own = hn::RebindMask(d, hn::Gt(order, hn::Set(whole, -1)));
    const auto* const source = reinterpret_cast<const Pixel*>(sprite) + piece.from;
    for (Coord y = 0; y < job.target.size.height; ++y) {
        const Pixel* const row = source + job.rows[y];
        auto* const target = reinterpret_cast<Pixel*>(pixel_at(job.target, piece.at, y));
        auto shown = hn::TableLookupLanes(
            hn::IfThenElse(is_second, hn::LoadU(d, row + piece.second), hn::LoadU(d, row)),
            indexes);
        if constexpr (put == Put::own_lanes) {
            shown = hn::IfThenElse(is_own, shown, hn::LoadU(d, target));
        } else if constexpr (put == Put::cut_out) {
            shown = cut_over(d, hn::IfThenElseZero(is_own, shown), hn::LoadU(d, target));
        } else if constexpr (put == Put::blend) {
            shown = blend_over(d, hn::IfThenElseZero(is_own, shown), hn::LoadU(d, target));
        }
        hn::StoreU(shown, d, target);
    }
}

/// A piece writes a whole vector, whose end the next one overwrites.
void copy_pieces(const CellShuffles& plan, const ShuffledRows& rows, const SpriteId* sprites) {
    const ShuffledRows job = rows;
    const std::int32_t* orders = plan.orders.data();
    for (const CellShuffles::Piece piece : plan.pieces) {
        const Color* const sprite = job.sprites[sprites[piece.cell]];
        if (piece.is_shifted) {
            put_piece<Put::own_lanes>(piece, orders, sprite, job);
        } else {
            put_piece<Put::whole_vector>(piece, orders, sprite, job);
        }
        orders += std::ptrdiff_t{2} * piece_lanes();
    }
}

void lay_pieces(const CellShuffles& plan, const ShuffledRows& rows,
                std::span<const LaidSprite> sprites) {
    const ShuffledRows job = rows;
    const CellShuffles::Piece* const pieces = plan.pieces.data();
    const std::int32_t* const orders = plan.orders.data();
    const std::uint32_t* const firsts = plan.firsts.data();
    for (const auto [cell, sprite] : sprites) {
        for (std::size_t index = firsts[cell], end = firsts[cell + 1]; index < end; ++index) {
            const std::int32_t* const own = orders + 2 * index * piece_lanes();
            if (job.prepared[sprite].coverage < Coverage::blended) {
                put_piece<Put::cut_out>(pieces[index], own, job.sprites[sprite], job);
            } else {
                put_piece<Put::blend>(pieces[index], own, job.sprites[sprite], job);
            }
        }
    }
}

#endif

}  // namespace tilereel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilereel {

HWY_EXPORT(piece_lanes);
HWY_EXPORT(copy_pieces);
HWY_EXPORT(lay_pieces);

void CellShuffles::plan(std::span<const std::uint32_t> cells, const std::int32_t* offsets) {
    constexpr double least_pixels_in_a_piece = 2.9;
    const std::int32_t lanes = HWY_DYNAMIC_DISPATCH(piece_lanes)();
    const auto width = static_cast<std::int32_t>(cells.size());
    const auto most_pieces = static_cast<std::size_t>(width / least_pixels_in_a_piece);
    pieces.reserve(most_pieces);
    orders.reserve(2 * most_pieces * lanes);
    firsts.reserve(most_pieces + 1);
    pieces.clear();
    orders.clear();
    firsts.clear();
    for (std::int32_t first = 0, end = 0; first < width && lanes <= width; first = end) {
        if (pieces.size() == most_pieces) {
            return pieces.clear();
        }
        const std::int32_t at = std::min(first, width - lanes);
        const std::int32_t from = offsets[first];
        const auto lane_of = [&](std::int32_t column, std::int32_t second) {
            return offsets[column] - from - (offsets[column] - from < lanes ? 0 : second);
        };
        const auto continues = [&](std::int32_t column) {
            return column < at + lanes && cells[column] == cells[first];
        };
        const auto end_with = [&](std::int32_t second) {
            std::uint32_t taken = 0;
            std::int32_t column = first;
            for (; continues(column) && lane_of(column, second) < lanes &&
                   (taken >> lane_of(column, second) & 1U) == 0;
                 ++column) {
                taken |= 1U << lane_of(column, second);
            }
            return column;
        };
        std::int32_t second = 0;
        end = end_with(0);
        for (std::int32_t other = lanes; other > 0 && continues(end); --other) {
            if (const std::int32_t later = end_with(other); later > end) {
                end = later;
                second = other;
            }
        }
        const std::size_t start = orders.size();
        orders.resize(start + lanes, 0);
        orders.resize(start + 2 * std::size_t{1} * lanes, -1);
        for (std::int32_t column = first; column < end; ++column) {
            orders[start + lane_of(column, second)] = offsets[column] - from < lanes ? 0 : -1;
            orders[start + lanes + column - at] = lane_of(column, second);
        }
        firsts.resize(cells[first] + 1, static_cast<std::uint32_t>(pieces.size()));
        pieces.push_back({cells[first], from, at, static_cast<std::int16_t>(second), at != first});
    }
    firsts.push_back(static_cast<std::uint32_t>(pieces.size()));
}

void CellShuffles::copy(const ShuffledRows& job, const SpriteId* sprites) const noexcept {
    HWY_DYNAMIC_DISPATCH(copy_pieces)(*this, job, sprites);
}

void CellShuffles::lay(const ShuffledRows& job,
                       std::span<const LaidSprite> sprites) const noexcept {
    HWY_DYNAMIC_DISPATCH(lay_pieces)(*this, job, sprites);
}

}  // namespace tilereel
#endif
