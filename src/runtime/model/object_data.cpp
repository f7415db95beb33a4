#include "runtime/model/object_data.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "runtime/model/arithmetic.hpp"

namespace tilereel {
namespace {

/// A box whose corners are quarters of an ellipse, clockwise from the end of its top edge.
std::vector<Vec2> rounded_box(Vec2 size, Vec2 radius) {
    constexpr double tolerance = 0.05;
    constexpr double quarter = std::numbers::pi / 2;
    // A chord across an angle a strays from its arc by less than r * a * a / 8.
    const double longest = std::max(std::abs(radius.x), std::abs(radius.y));
    const Coord pieces =
        std::clamp<Coord>(ceil_coord(quarter * std::sqrt(longest / (8 * tolerance))), 1, 256);
    const auto sine = [&](Coord step) {
        return std::sin(quarter * static_cast<double>(step) / static_cast<double>(pieces));
    };
    std::vector<Vec2> outline;
    for (const Vec2 side : std::array<Vec2, 4>{{{1, -1}, {1, 1}, {-1, 1}, {-1, -1}}}) {
        const Vec2 middle{side.x > 0 ? size.x - radius.x : radius.x,
                          side.y > 0 ? size.y - radius.y : radius.y};
        for (Coord step = 0; step <= pieces; ++step) {
            const Coord outwards = side.x != side.y ? step : pieces - step;
            const Vec2 point = middle + Vec2{side.x * radius.x * sine(outwards),
                                             side.y * radius.y * sine(pieces - outwards)};
            if (outline.empty() || (point != outline.back() && point != outline.front())) {
                outline.push_back(point);
            }
        }
    }
    return outline;
}

}  // namespace

Shape own_shape(const MapObject& object) {
    const ShapeKind kind = shape_kind_of(object);
    const Vec2 size = object.size;
    const double end = std::min(std::abs(size.x), std::abs(size.y)) / 2;
    switch (kind) {
        case ShapeKind::point: return {kind, {Vec2{}}};
        case ShapeKind::polygon:
        case ShapeKind::polyline: return {kind, object.points};
        case ShapeKind::ellipse: return {kind, rounded_box(size, {size.x / 2, size.y / 2})};
        case ShapeKind::capsule:
            return {kind,
                    rounded_box(size, {std::copysign(end, size.x), std::copysign(end, size.y)})};
        default: return {kind, {{0, 0}, {size.x, 0}, size, {0, size.y}}};
    }
}

}  // namespace tilereel
