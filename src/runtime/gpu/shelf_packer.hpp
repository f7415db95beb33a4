#pragma once

#include <vector>

#include "tilereel/geometry.hpp"

namespace tilereel {

/// Finds places on square pages, in rows. It wastes least if the highest sizes come first.
class ShelfPacker {
public:
    struct Place {
        std::size_t page;
        Point corner;
    };

    explicit ShelfPacker(Coord side) : side_(side) {}

    /// Finds a place for `size`, which must fit on a page. The page may be a new one.
    [[nodiscard]] Place take(Size size);

private:
    struct Room {
        std::size_t page;
        Rect area;
    };

    Coord side_;
    std::vector<Room> shelves_;   // What is left of the latest rows.
    std::vector<Coord> bottoms_;  // The bottom of the last row of each page.
};

}  // namespace tilereel
