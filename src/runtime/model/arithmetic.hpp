#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "tilereel/geometry.hpp"

namespace tilereel {

/// Rounds down, unlike `/`. The divisor is positive, here and below.
constexpr Coord floor_div(Coord value, Coord divisor) noexcept {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

constexpr Coord ceil_div(Coord value, Coord divisor) noexcept {
    return -floor_div(-value, divisor);
}

/// Never negative, unlike `%`.
constexpr Coord floor_mod(Coord value, Coord divisor) noexcept {
    const Coord rest = value % divisor;
    return rest < 0 ? rest + divisor : rest;
}

inline double floor_mod(double value, double divisor) noexcept {
    const double rest = std::fmod(value, divisor);
    return rest < 0 ? rest + divisor : rest;
}

/// Cuts towards zero. NaN gives 0, and values too large for arithmetic are clamped.
inline Coord to_coord(double value) noexcept {
    constexpr double largest = 0x1p56;
    return std::isnan(value) ? 0 : static_cast<Coord>(std::clamp(value, -largest, largest));
}

inline Coord floor_coord(double value) noexcept { return to_coord(std::floor(value)); }
inline Coord ceil_coord(double value) noexcept { return to_coord(std::ceil(value)); }
/// Halves go up.
inline Coord round_coord(double value) noexcept { return floor_coord(value + 0.5); }

constexpr Vec2 to_vec(Point point) noexcept {
    return {static_cast<double>(point.x), static_cast<double>(point.y)};
}
constexpr Vec2 to_vec(Size size) noexcept { return to_vec(Point{size.width, size.height}); }

constexpr Point operator+(Point a, Point b) noexcept { return {a.x + b.x, a.y + b.y}; }
constexpr Point operator-(Point a, Point b) noexcept { return {a.x - b.x, a.y - b.y}; }
constexpr Point operator*(Point a, Coord factor) noexcept { return {a.x * factor, a.y * factor}; }
constexpr Vec2 operator+(Vec2 a, Vec2 b) noexcept { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) noexcept { return {a.x - b.x, a.y - b.y}; }

constexpr Point corner(const Rect& rect) noexcept { return {rect.x, rect.y}; }
constexpr Rect rect_at(Point at, Size size) noexcept {
    return {at.x, at.y, size.width, size.height};
}
constexpr Rect moved(const Rect& rect, Point by) noexcept {
    return {rect.x + by.x, rect.y + by.y, rect.width, rect.height};
}
constexpr Rect grown(const Rect& rect, Coord by) noexcept {
    return {rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

/// What lies left of, right of, above and below a `hole` in `whole`. The last two span all of it.
constexpr std::array<Rect, 4> around(const Rect& hole, const Rect& whole) noexcept {
    const Rect own = hole.empty() ? Rect{whole.x, whole.y, 0, 0} : hole;
    return {Rect{whole.x, own.y, own.x - whole.x, own.height},
            Rect{own.right(), own.y, whole.right() - own.right(), own.height},
            Rect{whole.x, whole.y, whole.width, own.y - whole.y},
            Rect{whole.x, own.bottom(), whole.width, whole.bottom() - own.bottom()}};
}

/// The cells of a grid that a rectangle of pixels touches.
constexpr Rect cells_touching(const Rect& pixels, Size cell) noexcept {
    const Coord x = floor_div(pixels.x, cell.width);
    const Coord y = floor_div(pixels.y, cell.height);
    return {x, y, ceil_div(pixels.right(), cell.width) - x,
            ceil_div(pixels.bottom(), cell.height) - y};
}

/// The top left of the cell that holds `pixel`, on a grid that has a corner at `origin`.
constexpr Point cell_corner(Point pixel, Point origin, Size cell) noexcept {
    return pixel - Point{floor_mod(pixel.x - origin.x, cell.width),
                         floor_mod(pixel.y - origin.y, cell.height)};
}

/// The smallest rectangle of whole cells around `pixels`, on such a grid.
constexpr Rect in_whole_cells(const Rect& pixels, Point origin, Size cell) noexcept {
    const Rect cells = cells_touching(moved(pixels, Point{} - origin), cell);
    return {origin.x + cells.x * cell.width, origin.y + cells.y * cell.height,
            cells.width * cell.width, cells.height * cell.height};
}

/// Calls visit(Point) row by row.
template <typename Visit>
void for_each_point(const Rect& area, const Visit& visit) {
    for (Coord y = area.y; y < area.bottom() && area.width > 0; ++y) {
        for (Coord x = area.x; x < area.right(); ++x) {
            visit(Point{x, y});
        }
    }
}

/// Folds one more value into a hash.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) noexcept {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 29U);
}

struct PointHash {
    std::size_t operator()(Point point) const noexcept {
        return mix(mix(1, static_cast<std::uint64_t>(point.x)),
                   static_cast<std::uint64_t>(point.y));
    }
};

}  // namespace tilereel
