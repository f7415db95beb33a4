#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "runtime/drawlist/grid_sampler.hpp"

namespace tilereel {

/// A sprite of a shelf, as rows that are as wide as the box.
struct BoxedRows {
    std::size_t start = 0;  ///< Where they are among the shelf's pixels.
    std::uint16_t top = 0;  ///< It has the rows [top, bottom).
    std::uint16_t bottom = 0;
    Coverage coverage = Coverage::none;
    Blend blend{};
};

/// Some rows of the screen that show one row of a grid.
struct SampledRows {
    /// How many pixels may be read past the last of a shelf.
    static constexpr std::size_t readable_past = 32;

    const Color* pixels = nullptr;       ///< Those of the grid's shelf.
    const BoxedRows* extents = nullptr;  ///< By sprite.
    const std::int32_t* rows = nullptr;  ///< By row of the target: where a box has that row.
    ImageView target{};                  ///< As wide as the grid's pixels.
    Blend blend{};
    std::int32_t box_width = 0;
    std::uint32_t pitch = 0;  ///< In a plain grid, the pixels from one sprite's start to the next.
    /// Whether every sprite has all the rows of the box, and is laid in the normal way on what is
    /// opaque. That spares some tests.
    bool is_usual = false;
};

/// How the columns of the screen are made from the columns of a grid's sprites, a vector at a time.
class ColumnPlan {
public:
    /// What a vector holds.
    enum class Way : std::uint8_t {
        none,      ///< The processor has no vectors, or the grid is narrower than one.
        shuffled,  ///< Neighbours in one row, picked from two vectors of the sprite.
        eights,    ///< The same with only 8 of a vector's 16 lanes, for cells that need no more.
        fours,     ///< Four neighbours in one row, each loaded by itself.
        twos,      ///< Two neighbours in each of two rows.
    };
    /// Neighbouring columns of the target that show one cell, and that fit in a vector.
    struct Piece {
        /// Where each lane is loaded from in a row of the box. The box's width marks a lane that is
        /// not the piece's. A piece that is shuffled loads two vectors, from the first two.
        std::array<std::uint16_t, 4> loads{};
        std::int32_t at = 0;     ///< Where its vector starts in a row of the target.
        std::uint32_t next = 0;  ///< The index of its cell's next piece, or 0.

        /// Whether a piece that is shuffled needs only its first vector, as that is.
        [[nodiscard]] bool is_straight() const noexcept { return loads[2] != 0; }
        /// Whether it is straight, and has every lane of its vector.
        [[nodiscard]] bool is_plain() const noexcept { return loads[2] == 2; }
        void make_straight(bool has_all_lanes) noexcept { loads[2] = has_all_lanes ? 2 : 1; }
    };

    /// `shown` has the column of the view for each one of the screen.
    void make(const SampledGrid& grid, std::span<const std::int32_t> shown);
    /// The most rows that a job may have.
    [[nodiscard]] Coord most_rows() const noexcept {
        return way == Way::twos ? 2 : way == Way::fours ? 4 : 8;
    }
    /// Replaces the target with one sprite for each cell. The grid must be a plain one.
    void copy(const SampledRows& job, const SpriteRef* ground) const noexcept;
    /// Blends sprites onto the target, in their order. One more, of any column, must follow them.
    void lay(const SampledRows& job, std::span<const LaidSprite> course) const noexcept;

    Way way = Way::none;
    /// At zoom 1/2, every cell may show its even columns (0), or every one its odd ones (1). The
    /// sprites must then have only those, and need no shuffle.
    std::optional<std::uint32_t> halving;
    std::size_t column_count = 0;  ///< That of the grid.
    std::vector<Piece> pieces;     ///< The first of each cell, by column, and then the others.
    /// For each piece that is shuffled, two vectors. The first has the lane that each lane of the
    /// target takes, or -1 if that is not the piece's. The other is -1 where the second load is
    /// taken.
    std::vector<std::int32_t> orders;
    /// By column of the target: its index into SampledGrid::columns, and its x in that cell's box.
    /// Where cells overlap, they are those of the later. The last is repeated for one more vector.
    std::vector<std::uint32_t> cells;
    std::vector<std::uint32_t> offsets;

private:
    /// These fill a piece with the columns from `first` up to `end` at most, and return its end.
    std::int32_t shuffle(std::size_t index, std::int32_t first, std::int32_t end,
                         std::int32_t lanes);
    std::int32_t gather(Piece& piece, std::int32_t first, std::int32_t end, Coord box_width) const;
};

[[nodiscard]] constexpr bool is_shuffled(ColumnPlan::Way way) noexcept {
    return way == ColumnPlan::Way::shuffled || way == ColumnPlan::Way::eights;
}

}  // namespace tilereel
