#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/drawlist/grid_sampler.hpp"

namespace tilereel {

/// The rows of the screen that show one row of cells.
struct ShuffledRows {
    /// By sprite: the pixels of a whole cell, past which `readable_past_sprite` more may be read.
    const Color* const* sprites = nullptr;
    const PreparedSprite* prepared = nullptr;  ///< By sprite, for how it covers.
    const std::int32_t* rows = nullptr;  ///< By row of the target: where a sprite has that row.
    ImageView target{};
};

/// Shrinks cells that each fill several columns of the screen, a vector at a time.
struct CellShuffles {
    /// Neighbouring columns of the target that show one cell, and that one shuffle can make.
    struct Piece {
        std::uint32_t cell = 0;
        std::int32_t from = 0;  ///< Where its pixels start in a row of the cell.
        std::int32_t at = 0;    ///< Where its vector starts in a row of the target.
        /// How much further a second vector is loaded. No two of its pixels share a lane of the
        /// two.
        std::int16_t second = 0;
        bool is_shifted = false;  ///< Whether its vector starts early, so as to end with the row.
    };

    /// Makes the pieces, or none if they would be too narrow to gain. For each column of the
    /// target, `cells` has its cell, and `offsets` its x in that cell.
    void plan(std::span<const std::uint32_t> cells, const std::int32_t* offsets);
    /// Replaces the target with one sprite for each cell.
    void copy(const ShuffledRows& job, const SpriteId* sprites) const noexcept;
    /// Blends sprites onto a target that is opaque.
    void lay(const ShuffledRows& job, std::span<const LaidSprite> sprites) const noexcept;

    std::vector<Piece> pieces;
    /// For each piece, two vectors. The first is -1 in the lanes that the second load fills. The
    /// other has the lane that each lane of the target takes, or -1 if that is not the piece's.
    std::vector<std::int32_t> orders;
    std::vector<std::uint32_t> firsts;  ///< For each cell, and for their end: its first piece.
};

}  // namespace tilereel
