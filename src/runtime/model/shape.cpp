#include "tilereel/shape.hpp"

#include <algorithm>
#include <cstddef>

namespace tilereel {
namespace {

/// Whether some of the line from `from` to `to` is strictly inside `area`.
bool enters(Vec2 from, Vec2 to, const Bounds& area) noexcept {
    double first = 0;  // Shares of the way along it.
    double last = 1;
    const auto narrow = [&](double start, double end, double low, double high) {
        if (start == end) {
            return start > low && start < high;
        }
        const double at_low = (low - start) / (end - start);
        const double at_high = (high - start) / (end - start);
        first = std::max(first, std::min(at_low, at_high));
        last = std::min(last, std::max(at_low, at_high));
        return first < last;
    };
    return narrow(from.x, to.x, area.x, area.x + area.width) &&
           narrow(from.y, to.y, area.y, area.y + area.height);
}

}  // namespace

Bounds Shape::bounds() const noexcept {
    Vec2 low = outline.empty() ? Vec2{} : outline.front();
    Vec2 high = low;
    for (const Vec2 point : outline) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    return {low.x, low.y, high.x - low.x, high.y - low.y};
}

Shape Shape::transformed(const Affine& affine) const {
    Shape result = *this;
    for (Vec2& point : result.outline) {
        point = affine.apply(point);
    }
    return result;
}

bool Shape::touches(const Bounds& area) const noexcept {
    const Bounds own = bounds();
    const Vec2 end{area.x + area.width, area.y + area.height};
    if (outline.empty() || !(end.x > area.x && end.y > area.y)) {
        return false;
    }
    if (own.width == 0 && own.height == 0) {
        return own.x >= area.x && own.x < end.x && own.y >= area.y && own.y < end.y;
    }
    const std::size_t edges = outline.size() - (kind == ShapeKind::polyline ? 1 : 0);
    for (std::size_t edge = 0; edge < edges; ++edge) {
        if (enters(outline[edge], outline[(edge + 1) % outline.size()], area)) {
            return true;
        }
    }
    // No edge parts the area, so it is all inside or all outside.
    return contains({area.x + area.width / 2, area.y + area.height / 2});
}

bool Shape::contains(Vec2 point) const noexcept {
    if (kind == ShapeKind::polyline) {
        return false;
    }
    bool inside = false;
    for (std::size_t edge = 0; edge < outline.size(); ++edge) {
        const Vec2 from = outline[edge];
        const Vec2 to = outline[(edge + 1) % outline.size()];
        // Top end first, so that two shapes that share an edge agree on where it is.
        const Vec2 top = from.y < to.y ? from : to;
        const Vec2 bottom = from.y < to.y ? to : from;
        if (point.y >= top.y && point.y < bottom.y &&
            point.x < top.x + (point.y - top.y) * (bottom.x - top.x) / (bottom.y - top.y)) {
            inside = !inside;
        }
    }
    return inside;
}

}  // namespace tilereel
