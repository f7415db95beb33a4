#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "runtime/model/arithmetic.hpp"

namespace tilereel::generator {

inline constexpr std::array<Point, 4> four_ways{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};

/// A value for each cell of a rectangle that starts at (0, 0).
template <typename T>
class Grid {
public:
    Grid() = default;
    explicit Grid(Size size, T fill = {}) : size_(size), values_(size.width * size.height, fill) {}

    [[nodiscard]] Size size() const noexcept { return size_; }
    [[nodiscard]] Rect area() const noexcept { return rect_at({}, size_); }
    [[nodiscard]] bool contains(Point at) const noexcept { return area().contains(at); }
    T& operator[](Point at) noexcept { return values_[at.y * size_.width + at.x]; }
    const T& operator[](Point at) const noexcept { return values_[at.y * size_.width + at.x]; }
    /// The value at the nearest cell, so that whatever reaches an edge goes on beyond it.
    [[nodiscard]] const T& nearest(Point at) const noexcept {
        return (*this)[{std::clamp<Coord>(at.x, 0, size_.width - 1),
                        std::clamp<Coord>(at.y, 0, size_.height - 1)}];
    }
    void fill(const Rect& part, T value) {
        for_each_point(intersect(part, area()), [&](Point at) { (*this)[at] = value; });
    }

private:
    Size size_;
    std::vector<T> values_;
};

using Mask = Grid<std::uint8_t>;

/// Dilates a mask: each set cell also sets the cells at the offsets within `brush`.
[[nodiscard]] inline Mask spread(const Mask& mask, const Rect& brush) {
    Mask wide(mask.size());
    Mask result(mask.size());
    for_each_point(mask.area(), [&](Point at) {
        if (mask[at] != 0) {
            wide.fill({at.x + brush.x, at.y, brush.width, 1}, 1);
        }
    });
    for_each_point(mask.area(), [&](Point at) {
        if (wide[at] != 0) {
            result.fill({at.x, at.y + brush.y, 1, brush.height}, 1);
        }
    });
    return result;
}

}  // namespace tilereel::generator
