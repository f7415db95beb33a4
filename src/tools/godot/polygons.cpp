#include "tools/godot/polygons.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "runtime/model/arithmetic.hpp"

namespace tilereel::godot {
namespace {

/// Godot has floats of 32 bits, so corners that are nearer than this may become one.
constexpr double least_distance = 1.0 / 256;

struct Edge {
    Vec2 from;
    Vec2 to;

    [[nodiscard]] double x_at(double y) const noexcept {
        return from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
    }
};

double cross(Vec2 a, Vec2 b) noexcept { return a.x * b.y - a.y * b.x; }
double length_of(Vec2 vector) noexcept { return std::hypot(vector.x, vector.y); }

/// Drops each corner that lies on the line through its neighbours.
Polygon without_flat_corners(const Polygon& outline) {
    const auto is_flat = [](Vec2 before, Vec2 at, Vec2 after) {
        return std::abs(cross(at - before, after - before)) <=
               least_distance * std::max(length_of(after - before), length_of(at - before));
    };
    Polygon kept;
    for (const Vec2 point : outline) {
        while (kept.size() > 1 && is_flat(kept.end()[-2], kept.back(), point)) {
            kept.pop_back();
        }
        kept.push_back(point);
    }
    while (kept.size() > 2) {
        if (is_flat(kept.end()[-2], kept.back(), kept[0])) {
            kept.pop_back();
        } else if (is_flat(kept.back(), kept[0], kept[1])) {
            kept.erase(kept.begin());
        } else {
            return kept;
        }
    }
    return {};
}

/// The y at which two edges cross or touch, unless they are parallel.
std::optional<double> meeting_of(const Edge& a, const Edge& b) noexcept {
    const double area = cross(a.to - a.from, b.to - b.from);
    if (area == 0) {
        return std::nullopt;
    }
    const double along_a = cross(b.from - a.from, b.to - b.from) / area;
    const double along_b = cross(b.from - a.from, a.to - a.from) / area;
    constexpr double reach = 0.5 + 1e-6;
    return std::abs(along_a - 0.5) <= reach && std::abs(along_b - 0.5) <= reach
               ? std::optional(a.from.y + along_a * (a.to.y - a.from.y))
               : std::nullopt;
}

/// What lies inside the edges by the even-odd rule, cut at each of the `heights`.
std::vector<Polygon> trapezoids_of(const std::vector<Edge>& edges,
                                   const std::set<double>& heights) {
    std::vector<Polygon> pieces;
    double top = *heights.begin();
    for (const double bottom : heights) {
        const double middle = (top + bottom) / 2;
        std::vector<Edge> sides;
        std::ranges::copy_if(edges, std::back_inserter(sides), [&](const Edge& edge) {
            return (edge.from.y < middle) != (edge.to.y < middle);
        });
        std::ranges::sort(sides, {}, [&](const Edge& edge) { return edge.x_at(middle); });
        for (std::size_t left = 0; left + 1 < sides.size(); left += 2) {
            Polygon piece = without_flat_corners({{sides[left].x_at(top), top},
                                                  {sides[left + 1].x_at(top), top},
                                                  {sides[left + 1].x_at(bottom), bottom},
                                                  {sides[left].x_at(bottom), bottom}});
            if (!piece.empty()) {
                pieces.push_back(std::move(piece));
            }
        }
        top = bottom;
    }
    return pieces;
}

std::vector<Polygon> strips_along(const Polygon& line) {
    std::vector<Polygon> strips;
    for (std::size_t index = 1; index < line.size(); ++index) {
        const Vec2 from = line[index - 1];
        const Vec2 to = line[index];
        if (const double length = length_of(to - from); length > least_distance) {
            const Vec2 side{(from.y - to.y) / length / 2, (to.x - from.x) / length / 2};
            strips.push_back({from - side, to - side, to + side, from + side});
        }
    }
    return strips;
}

std::vector<Polygon> pieces_of(const Shape& shape) {
    const Polygon outline =
        shape.kind == ShapeKind::polyline ? Polygon() : without_flat_corners(shape.outline);
    if (outline.empty()) {
        return strips_along(shape.outline);
    }
    // Only a polygon can cross itself. The search is quadratic, so a huge one is trusted.
    constexpr std::size_t most_searched_corners = 1024;
    if (shape.kind != ShapeKind::polygon || outline.size() > most_searched_corners) {
        return {outline};
    }
    std::vector<Edge> edges;
    std::set<double> heights;
    bool is_simple = true;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const bool is_last = index + 1 == outline.size();
        const Edge edge{outline[index], outline[is_last ? 0 : index + 1]};
        for (std::size_t other = is_last ? 1 : 0; other + 1 < index; ++other) {
            if (const std::optional<double> height = meeting_of(edge, edges[other])) {
                heights.insert(*height);
                is_simple = false;
            }
        }
        heights.insert(edge.from.y);
        edges.push_back(edge);
    }
    return is_simple || heights.size() > 2 * most_searched_corners ? std::vector<Polygon>{outline}
                                                                   : trapezoids_of(edges, heights);
}

}  // namespace

std::vector<Polygon> solid_polygons(const Shape& shape) {
    std::vector<Polygon> pieces = pieces_of(shape);
    for (Polygon& piece : pieces) {
        double area = 0;
        for (std::size_t index = 0; index < piece.size(); ++index) {
            area += cross(piece[index], piece[(index + 1) % piece.size()]);
        }
        if (area < 0) {
            std::ranges::reverse(piece);
        }
    }
    return pieces;
}

}  // namespace tilereel::godot
