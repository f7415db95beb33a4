#include "runtime/raster/stretch.hpp"

#include "runtime/model/pixel.hpp"

// Highway compiles this file once for each instruction set, by including it.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/raster/stretch.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/cache_control.h>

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

using PieceTag = hn::CappedTag<std::int32_t, 16>;

std::int32_t piece_lanes() { return static_cast<std::int32_t>(hn::Lanes(PieceTag())); }

/// Each piece writes a whole vector, whose end the next one overwrites. The last piece only marks
/// where a vector would no longer fit, and single pixels follow it.
void copy_sampled_rows(const SampledRows& job) {
    const PieceTag d;
    const std::int32_t lanes = piece_lanes();
    const auto* const pixels = reinterpret_cast<const std::int32_t*>(job.pixels);
    const ImageView target = job.target;
    const Coord cell_width = job.cell_width;
    const std::int32_t* const rows = job.rows;
    const std::int32_t* const offsets = job.offsets;
    const std::uint32_t* const starts = job.starts;
    for (std::size_t index = 0; index + 1 < job.pieces.size(); ++index) {
        const SampledPiece piece = job.pieces[index];
        const std::int32_t* const source = pixels + starts[piece.cell] + offsets[piece.first];
        const auto order =
            hn::Sub(hn::LoadU(d, offsets + piece.first), hn::Set(d, offsets[piece.first]));
        const auto within = hn::And(order, hn::Set(d, lanes - 1));
        const auto indexes = hn::IndicesFromVec(d, within);
        const auto is_near = hn::Eq(order, within);
        // Where few cells share a stack, the time goes to waiting for each one's pixels.
        const SampledPiece& later = job.pieces[std::min(index + 6, job.pieces.size() - 1)];
        const std::int32_t* const coming = pixels + starts[later.cell] + offsets[later.first];
        for (Coord y = 0; y < target.size.height; ++y) {
            const std::int32_t* const row = source + rows[y] * cell_width;
            hwy::Prefetch(coming + rows[y] * cell_width);
            auto shown = hn::TableLookupLanes(hn::LoadU(d, row), indexes);
            if (piece.is_wide) {
                shown = hn::IfThenElse(is_near, shown,
                                       hn::TableLookupLanes(hn::LoadU(d, row + lanes), indexes));
            }
            hn::StoreU(shown, d, reinterpret_cast<std::int32_t*>(pixel_at(target, piece.first, y)));
        }
    }
    const std::uint32_t* const cells = job.cells;
    for (Coord y = 0; y < target.size.height; ++y) {
        const std::int32_t* const source = pixels + rows[y] * cell_width;
        auto* const row = reinterpret_cast<std::int32_t*>(pixel_at(target, 0, y));
        HWY_UNROLL(4)
        for (Coord x = job.pieces.empty() ? 0 : job.pieces.back().first; x < target.size.width;
             ++x) {
            row[x] = source[starts[cells[x]] + offsets[x]];
        }
    }
}

}  // namespace tilereel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilereel {

HWY_EXPORT(stretch_pixels);
HWY_EXPORT(piece_lanes);
HWY_EXPORT(copy_sampled_rows);

void cut_into_pieces(std::span<const std::uint32_t> cells, const std::int32_t* offsets,
                     std::vector<SampledPiece>& pieces) {
    constexpr std::size_t least_pixels_in_a_piece = 3;
    const std::int32_t lanes = HWY_DYNAMIC_DISPATCH(piece_lanes)();
    const auto width = static_cast<std::int32_t>(cells.size());
    pieces.clear();
    std::int32_t first = 0;
    while (first + lanes <= width) {
        std::int32_t end = first + 1;
        while (end < first + lanes && cells[end] == cells[first] &&
               offsets[end] - offsets[first] < 2 * lanes) {
            ++end;
        }
        pieces.push_back({cells[first], first, offsets[end - 1] - offsets[first] >= lanes});
        first = end;
    }
    pieces.push_back({0, first});
    if (pieces.size() * least_pixels_in_a_piece > cells.size()) {
        pieces.clear();
    }
}

void copy_sampled(const SampledRows& job) noexcept { HWY_DYNAMIC_DISPATCH(copy_sampled_rows)(job); }

void stretch_row(const StretchJob& job) noexcept { HWY_DYNAMIC_DISPATCH(stretch_pixels)(job); }

}  // namespace tilereel
#endif
