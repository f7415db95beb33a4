#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "runtime/scene/bound_grid.hpp"

namespace tilereel {

/// Walks lines of cells in any direction, within a range whose chunks it has looked up once. It
/// reuses its buffer.
class LineReader {
public:
    /// The cost follows the chunks that `cells` has room for. They must last while it is used.
    void aim(const BoundGrid& grid, const Rect& cells);

    /// Calls visit(index, bound tile) for the painted ones of `count` cells, in order. All must lie
    /// within the range.
    template <typename Visit>
    void for_each(Point first, Point step, Coord count, const Visit& visit) const {
        std::array<BoundId, BoundGrid::columns> bound_ids;
        for (Coord done = 0; done < count; done += BoundGrid::columns) {
            const auto part =
                std::span(bound_ids).first(std::min(count - done, BoundGrid::columns));
            for (std::uint64_t mask = read(first + step * done, step, part); mask != 0;
                 mask &= mask - 1) {
                const int index = std::countr_zero(mask);
                visit(done + index, bound_ids[index]);
            }
        }
    }

private:
    /// Reads up to 64 cells into `bound_ids`, and returns a bit for each painted one.
    [[nodiscard]] std::uint64_t read(Point first, Point step,
                                     std::span<BoundId> bound_ids) const noexcept;

    Rect keys_;
    std::vector<const BoundGrid::Chunk*> chunks_;  // Row by row. None is null.
};

}  // namespace tilereel
