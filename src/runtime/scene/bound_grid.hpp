#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <deque>
#include <optional>
#include <utility>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/flat_index.hpp"

namespace tilereel {

/// Index into BoundTiles.
using BoundId = std::uint32_t;

/// The bound tile at each painted cell of a layer. A row of a chunk is one word of a bit mask, so
/// that empty and covered cells cost nothing to pass over.
class BoundGrid {
public:
    static constexpr Coord columns = 64;
    static constexpr Coord rows = 4;

    struct Chunk {
        std::array<std::uint64_t, rows> painted{};
        Point key{};
        Coord count = 0;  ///< Of its painted cells.
        std::array<std::array<BoundId, columns>, rows> bound_ids{};
    };

    [[nodiscard]] static Point chunk_of(Point cell) noexcept { return {cell.x >> 6, cell.y >> 2}; }
    /// The bits of a chunk's row, whose first cell is at `left`, that lie within `cells`.
    [[nodiscard]] static std::uint64_t mask_of(Coord left, const Rect& cells) noexcept {
        const auto below = [](Coord bit) {
            return bit >= columns ? ~std::uint64_t{0}
                                  : (std::uint64_t{1} << std::max<Coord>(0, bit)) - 1;
        };
        return below(cells.right() - left) & ~below(cells.x - left);
    }

    [[nodiscard]] const Chunk* chunk(Point key) const noexcept {
        const std::uint32_t number = numbers_.number_of(words_of(key));
        return number != 0 ? &chunks_[number - 1] : nullptr;
    }
    /// The memory that chunk() reads first, for a caller that has many to look up.
    [[nodiscard]] const void* index_of(Point key) const noexcept {
        return numbers_.first_slot(words_of(key));
    }
    /// A range that holds every cell that was ever painted.
    [[nodiscard]] const Rect& extent() const noexcept { return extent_; }

    /// The bound tile of a cell, or null where nothing is painted.
    [[nodiscard]] const BoundId* at(Point cell) const noexcept {
        const Chunk* found = chunk(chunk_of(cell));
        return found != nullptr && (found->painted[cell.y & 3] & bit_of(cell)) != 0
                   ? &found->bound_ids[cell.y & 3][cell.x & 63]
                   : nullptr;
    }

    /// Paints a cell, and returns the bound tile that it had.
    std::optional<BoundId> set(Point cell, BoundId bound) {
        const auto add = [&] {
            chunks_.emplace_back().key = chunk_of(cell);
            return static_cast<std::uint32_t>(chunks_.size());
        };
        Chunk& found = chunks_[numbers_.find(words_of(chunk_of(cell)), add) - 1];
        std::uint64_t& row = found.painted[cell.y & 3];
        const bool was_painted = (std::exchange(row, row | bit_of(cell)) & bit_of(cell)) != 0;
        found.count += was_painted ? 0 : 1;
        count_ += was_painted ? 0 : 1;
        const BoundId old = std::exchange(found.bound_ids[cell.y & 3][cell.x & 63], bound);
        if (!extent_.contains(cell)) {
            extent_ = unite(extent_, rect_at(cell, {1, 1}));
        }
        return was_painted ? std::optional(old) : std::nullopt;
    }

    /// Clears a cell, and returns the bound tile that it had.
    std::optional<BoundId> erase(Point cell) noexcept {
        const std::uint32_t number = numbers_.number_of(words_of(chunk_of(cell)));
        if (number == 0 || (chunks_[number - 1].painted[cell.y & 3] & bit_of(cell)) == 0) {
            return std::nullopt;
        }
        Chunk& found = chunks_[number - 1];
        const BoundId old = found.bound_ids[cell.y & 3][cell.x & 63];
        found.painted[cell.y & 3] ^= bit_of(cell);
        --count_;
        if (--found.count == 0) {
            numbers_.renumber(words_of(chunks_.back().key), number);
            numbers_.erase(words_of(found.key));
            found = chunks_.back();
            chunks_.pop_back();
        }
        return old;
    }

    /// Calls visit(key, chunk) for each chunk that touches `cells`, in no set order. The cost is
    /// bounded both by the range and by what is painted.
    template <typename Visit>
    void for_each_chunk(const Rect& cells, const Visit& visit) const {
        const Rect own = intersect(cells, extent_);
        const Rect keys = own.empty() ? own : cells_touching(own, {columns, rows});
        // To pass over a chunk costs a fraction of looking one up.
        if (is_sparse_in(own, 4)) {
            for (const Chunk& found : chunks_) {
                if (keys.contains(found.key)) {
                    visit(found.key, found);
                }
            }
            return;
        }
        for_each_point(keys, [&](Point key) {
            if (const Chunk* found = chunk(key)) {
                visit(key, *found);
            }
        });
    }

    /// Calls visit(first cell, mask, bound tiles) for each row of a chunk within `cells`.
    template <typename Visit>
    void for_each_row(const Rect& cells, const Visit& visit) const {
        for_each_chunk(cells, [&](Point key, const Chunk& found) {
            const Point first{key.x * columns, key.y * rows};
            const std::uint64_t mask = mask_of(first.x, cells);
            for (Coord y = std::max(first.y, cells.y); y < std::min(first.y + rows, cells.bottom());
                 ++y) {
                visit(Point{first.x, y}, found.painted[y & 3] & mask, found.bound_ids[y & 3]);
            }
        });
    }

    /// How many of `cells` are painted.
    [[nodiscard]] Coord count_in(const Rect& cells) const noexcept {
        if (intersect(cells, extent_) == extent_) {
            return count_;
        }
        Coord count = 0;
        for_each_chunk(cells, [&](Point key, const Chunk& found) {
            const Rect own = intersect(cells, {key.x * columns, key.y * rows, columns, rows});
            if (own.size() == Size{columns, rows}) {
                count += found.count;
                return;
            }
            for (Coord y = own.y; y < own.bottom(); ++y) {
                count += std::popcount(found.painted[y & 3] & mask_of(key.x * columns, own));
            }
        });
        return count;
    }

    /// Calls visit(cell, bound tile) for each painted cell within `cells`, in no set order.
    template <typename Visit>
    void for_each_cell(const Rect& cells, const Visit& visit) const {
        for_each_row(cells, [&](Point first, std::uint64_t mask, const auto& bound_ids) {
            for (; mask != 0; mask &= mask - 1) {
                const int column = std::countr_zero(mask);
                visit(Point{first.x + column, first.y}, bound_ids[column]);
            }
        });
    }

    /// Whether `times` a range has room for more chunks than the whole grid holds.
    [[nodiscard]] bool is_sparse_in(const Rect& cells, Coord times = 1) const noexcept {
        const Rect keys = cells_touching(cells, {columns, rows});
        return times * keys.width > std::ssize(chunks_) / std::max<Coord>(1, keys.height);
    }

private:
    [[nodiscard]] static std::uint64_t bit_of(Point cell) noexcept {
        return std::uint64_t{1} << (cell.x & 63);
    }

    [[nodiscard]] static FlatIndex<2>::Key words_of(Point key) noexcept {
        return {static_cast<std::uint64_t>(key.x), static_cast<std::uint64_t>(key.y)};
    }

    std::deque<Chunk> chunks_;
    FlatIndex<2> numbers_;  // A chunk's number is its index plus one.
    Rect extent_;
    Coord count_ = 0;  // Of the painted cells.
};

}  // namespace tilereel
