#include "runtime/scene/line_reader.hpp"

namespace tilereel {

void LineReader::aim(const BoundGrid& grid, const Rect& cells) {
    static const BoundGrid::Chunk nothing{};
    keys_ = cells.empty() ? Rect{} : cells_touching(cells, {BoundGrid::columns, BoundGrid::rows});
    chunks_.clear();
    // A later range of this size may touch one more column and row.
    chunks_.reserve((cells.width / BoundGrid::columns + 3) * (cells.height / BoundGrid::rows + 3));
    for_each_point(keys_, [&](Point key) {
        const BoundGrid::Chunk* const found = grid.chunk(key);
        chunks_.push_back(found != nullptr ? found : &nothing);
    });
}

std::uint64_t LineReader::read(Point first, Point step,
                               std::span<BoundId> bound_ids) const noexcept {
    const Coord count = std::ssize(bound_ids);
    const Point start = first - Point{keys_.x * BoundGrid::columns, keys_.y * BoundGrid::rows};
    const auto chunk_at = [chunks = chunks_.data(), width = keys_.width](Point cell) {
        return chunks[BoundGrid::chunk_of(cell).y * width + BoundGrid::chunk_of(cell).x];
    };
    std::uint64_t painted = 0;
    if (step == Point{1, 0}) {
        for (Coord index = 0, length = 0; index < count; index += length) {
            const Point cell = start + Point{index, 0};
            const BoundGrid::Chunk& own = *chunk_at(cell);
            length = std::min(count - index, BoundGrid::columns - (cell.x & 63));
            std::copy_n(&own.bound_ids[cell.y & 3][cell.x & 63], length, &bound_ids[index]);
            const std::uint64_t wanted = BoundGrid::mask_of(0, {0, 0, length, 1});
            painted |= (own.painted[cell.y & 3] >> (cell.x & 63) & wanted) << index;
        }
        return painted;
    }
    // Which cells are painted follows no pattern, so they are all read.
    Point cell = start + step * count;
    for (Coord index = count; index-- > 0;) {
        cell = cell - step;
        const BoundGrid::Chunk& own = *chunk_at(cell);
        bound_ids[index] = own.bound_ids[cell.y & 3][cell.x & 63];
        painted = 2 * painted + (own.painted[cell.y & 3] >> (cell.x & 63) & 1U);
    }
    return painted;
}

}  // namespace tilereel
