#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>

namespace tilereel {

/// A time or a duration. Any std::chrono duration converts to it, so `250ms` and `1.5s` both work.
using Milliseconds = std::chrono::duration<double, std::milli>;

/// A whole number of pixels or cells. It is wide enough for 32-bit cell positions in pixels.
using Coord = std::int64_t;

/// A position in whole pixels or cells. x grows to the right, and y downwards.
struct Point {
    Coord x = 0;
    Coord y = 0;
    friend bool operator==(Point, Point) = default;
};

/// A position or factor that may be fractional.
struct Vec2 {
    double x = 0;
    double y = 0;
    friend bool operator==(Vec2, Vec2) = default;
};

/// A width and a height, in whole pixels or cells.
struct Size {
    Coord width = 0;
    Coord height = 0;
    [[nodiscard]] constexpr bool empty() const noexcept { return width <= 0 || height <= 0; }
    friend bool operator==(Size, Size) = default;
};

/// A rectangle of whole pixels or cells. right() and bottom() lie just outside it.
struct Rect {
    Coord x = 0;
    Coord y = 0;
    Coord width = 0;
    Coord height = 0;

    [[nodiscard]] constexpr Coord right() const noexcept { return x + width; }
    [[nodiscard]] constexpr Coord bottom() const noexcept { return y + height; }
    [[nodiscard]] constexpr Size size() const noexcept { return {width, height}; }
    [[nodiscard]] constexpr bool empty() const noexcept { return width <= 0 || height <= 0; }
    [[nodiscard]] constexpr bool contains(Point point) const noexcept {
        return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
    }
    friend bool operator==(const Rect&, const Rect&) = default;
};

/// The area that two rectangles share. It is all zero if there is none.
[[nodiscard]] constexpr Rect intersect(const Rect& a, const Rect& b) noexcept {
    const Coord x = std::max(a.x, b.x);
    const Coord y = std::max(a.y, b.y);
    const Rect shared{x, y, std::min(a.right(), b.right()) - x,
                      std::min(a.bottom(), b.bottom()) - y};
    return shared.empty() ? Rect{} : shared;
}

/// The smallest rectangle around both. An empty one adds nothing.
[[nodiscard]] constexpr Rect unite(const Rect& a, const Rect& b) noexcept {
    if (a.empty() || b.empty()) {
        return a.empty() ? b : a;
    }
    const Coord x = std::min(a.x, b.x);
    const Coord y = std::min(a.y, b.y);
    return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

}  // namespace tilereel
