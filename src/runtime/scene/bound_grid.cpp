#include "runtime/scene/bound_grid.hpp"

#include <algorithm>

namespace tilereel {

std::uint64_t BoundGrid::read_line(Point first, Point step,
                                   std::span<BoundId> bound_ids) const noexcept {
    const Coord count = std::ssize(bound_ids);
    std::uint64_t painted = 0;
    for (Coord index = 0; index < count;) {
        const Point cell = first + step * index;
        const Chunk* const own = chunk(chunk_of(cell));
        auto x = static_cast<std::uint64_t>(cell.x & 63);
        auto y = static_cast<std::uint64_t>(cell.y & 3);
        if (step == Point{1, 0}) {
            const Coord length = std::min<Coord>(count - index, columns - x);
            if (own != nullptr) {
                std::copy_n(&own->bound_ids[y][x], length, &bound_ids[index]);
                painted |= (own->painted[y] >> x & mask_of(0, {0, 0, length, 1})) << index;
            }
            index += length;
            continue;
        }
        // Which cells are painted follows no pattern, so they are all read.
        do {
            if (own != nullptr) {
                bound_ids[index] = own->bound_ids[y][x];
                painted |= (own->painted[y] >> x & 1U) << index;
            }
            x += step.x;
            y += step.y;
        } while (++index < count && (x / columns | y / rows) == 0);
    }
    return painted;
}

}  // namespace tilereel
