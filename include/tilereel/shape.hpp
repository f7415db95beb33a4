#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "tilereel/geometry.hpp"

namespace tilereel {

/// A Rect that may be fractional.
struct Bounds {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
    friend bool operator==(const Bounds&, const Bounds&) = default;
};

/// Moves, turns, flips, scales and skews. The default changes nothing.
struct Affine {
    Vec2 origin{};      ///< Where (0, 0) lands.
    Vec2 across{1, 0};  ///< What one step right becomes.
    Vec2 down{0, 1};    ///< What one step down becomes.

    [[nodiscard]] constexpr Vec2 apply(Vec2 point) const noexcept {
        return {origin.x + point.x * across.x + point.y * down.x,
                origin.y + point.x * across.y + point.y * down.y};
    }
};

enum class ShapeKind : std::uint8_t {
    rectangle,
    ellipse,
    capsule,
    point,
    polygon,
    polyline,
    text,
    tile,
};

[[nodiscard]] std::string_view word_for(ShapeKind kind);

struct Shape {
    ShapeKind kind = ShapeKind::rectangle;  ///< What it was made as, before any turn or skew.
    /// The corners in order; the last joins the first, except in a polyline. A rectangle, text or
    /// tile has four, from its own top left. A curve is cut into straight pieces, which stray from
    /// it by at most 0.05 pixels, or 1/200,000 of its radius.
    std::vector<Vec2> outline{};

    /// The smallest upright rectangle around the outline.
    [[nodiscard]] Bounds bounds() const noexcept;
    [[nodiscard]] Shape transformed(const Affine& affine) const;
    /// Whether any of it lies inside `area`. To share only an edge is not to touch, so a body can
    /// slide along a wall. A point touches the area that holds it, left and top edges included.
    [[nodiscard]] bool touches(const Bounds& area) const noexcept;
    /// Left and top edges are inside, and right and bottom ones outside. Where an outline crosses
    /// itself, inside and outside alternate. A point or a polyline holds nothing.
    [[nodiscard]] bool contains(Vec2 point) const noexcept;

    friend bool operator==(const Shape&, const Shape&) = default;
};

}  // namespace tilereel
