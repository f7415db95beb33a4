#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "tilereel/geometry.hpp"

namespace tilereel {

/// An upright rectangle like Rect, but with fractional coordinates. (x, y) is its top left corner.
struct Bounds {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
    friend bool operator==(const Bounds&, const Bounds&) = default;
};

/// A transform that can move, rotate, flip, scale and skew. The default changes nothing.
struct Affine {
    Vec2 origin{};      ///< Where (0, 0) lands.
    Vec2 across{1, 0};  ///< What one step right becomes.
    Vec2 down{0, 1};    ///< What one step down becomes.

    /// Where `point` lands.
    [[nodiscard]] constexpr Vec2 apply(Vec2 point) const noexcept {
        return {origin.x + point.x * across.x + point.y * down.x,
                origin.y + point.x * across.y + point.y * down.y};
    }
};

/// The shapes that an object can have in Tiled. A capsule is a rectangle with round ends.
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

/// The word that files and scripts use for a kind of shape, such as "polygon".
[[nodiscard]] std::string_view word_for(ShapeKind kind);

/// The outline of an object or a collider, in pixels.
struct Shape {
    ShapeKind kind = ShapeKind::rectangle;  ///< The kind that it had before any rotation or skew.
    /// The corners in order. The last joins the first, except in a polyline. A rectangle, text or
    /// tile has four, starting at its own top left. A curve is cut into straight pieces, which
    /// stray from it by at most 0.05 pixels, or by 1/200,000 of its radius if that is more.
    std::vector<Vec2> outline{};

    /// The smallest upright rectangle around the outline.
    [[nodiscard]] Bounds bounds() const noexcept;
    /// A copy of the shape with `affine` applied to each corner.
    [[nodiscard]] Shape transformed(const Affine& affine) const;
    /// Whether any part of the shape lies inside `area`. Sharing only an edge does not count, so a
    /// body can slide along a wall. A point on the left or top edge of `area` does count.
    [[nodiscard]] bool touches(const Bounds& area) const noexcept;
    /// Whether `point` is inside the shape. Left and top edges are inside; right and bottom edges
    /// are not. An outline that crosses itself follows the even-odd rule. A point or a polyline
    /// contains nothing.
    [[nodiscard]] bool contains(Vec2 point) const noexcept;

    friend bool operator==(const Shape&, const Shape&) = default;
};

}  // namespace tilereel
