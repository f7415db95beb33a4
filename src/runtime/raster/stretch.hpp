#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tilereel/image.hpp"

namespace tilereel {

/// Fills every row of `target` so that its pixel x is source[columns[x] - columns[0]]. The columns
/// never fall, and `source` holds all that they name.
struct StretchJob {
    std::span<const Color> source;
    const std::int32_t* columns;
    ImageView target;
    double zoom;  ///< From 1 up, the columns rise by at most 1; from 0.5 up, by at most 2.
};

void stretch_row(const StretchJob& job) noexcept;

/// Neighbouring columns of the screen that show one cell, and that one shuffle can make.
struct SampledPiece {
    std::uint32_t cell = 0;
    std::int32_t first = 0;
    bool is_wide = false;  ///< Whether its pixels lie further apart than one vector holds.
};

/// How many elements may be read past the last of SampledRows::pixels and SampledRows::offsets.
inline constexpr std::size_t sampled_padding = 32;

/// The rows of the screen that show one row of cells, each of which has composed pixels.
struct SampledRows {
    const Color* pixels = nullptr;
    Coord cell_width = 0;
    const std::uint32_t* starts = nullptr;  ///< By cell: its first of `pixels`.
    const std::uint32_t* cells = nullptr;   ///< By column of the target: its cell.
    const std::int32_t* offsets = nullptr;  ///< By column of the target: its x in the cell.
    const std::int32_t* rows = nullptr;     ///< By row of the target: its y in the cell.
    std::span<const SampledPiece> pieces{};
    ImageView target{};
};

/// Finds the pieces of SampledRows. There are none if cells are too narrow to gain from vectors.
void cut_into_pieces(std::span<const std::uint32_t> cells, const std::int32_t* offsets,
                     std::vector<SampledPiece>& pieces);
void copy_sampled(const SampledRows& job) noexcept;

}  // namespace tilereel
