#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "runtime/model/arithmetic.hpp"

namespace tilereel {

/// Finds which of many rectangles touch a view, at a cost that follows what lies near that view.
class AreaIndex {
public:
    /// Adds a rectangle under a number that no other has. An empty one is never found.
    void add(const Rect& area, std::int64_t number);
    /// Takes out what add() was given.
    void remove(const Rect& area, std::int64_t number);
    /// Replaces `found` with the numbers of the rectangles that touch `view`, in rising order.
    void find(const Rect& view, std::vector<std::int64_t>& found) const;
    /// How many find() would find.
    [[nodiscard]] Coord count(const Rect& view) const noexcept;
    /// A rectangle around all that was ever added.
    [[nodiscard]] const Rect& extent() const noexcept { return extent_; }

private:
    struct Entry {
        Rect area;
        std::int64_t number;
    };
    /// Areas of about one size, by the square of a grid that holds their top left.
    struct Shelf {
        Coord side;  ///< The side of a square. No area here is wider or higher.
        std::unordered_map<Point, std::vector<Entry>, PointHash> squares{};

        [[nodiscard]] Point square_of(const Rect& area) const noexcept {
            return {floor_div(area.x, side), floor_div(area.y, side)};
        }
    };

    [[nodiscard]] Shelf& shelf_for(const Rect& area);
    /// Calls visit(entries) for some that include all which touch `view`. The second argument says
    /// that every one of them does.
    template <typename Visit>
    void for_each_square(const Rect& view, const Visit& visit) const;

    std::vector<Shelf> shelves_;
    Rect extent_;
};

}  // namespace tilereel
