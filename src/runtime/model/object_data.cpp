#include "runtime/model/object_data.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/limits.hpp"

namespace tilereel {
namespace {

/// Only Tiled 1.9 calls the class of an object or a tile "class".
const std::string& class_or_type(const Value& extra) noexcept {
    const std::string& name = extra["class"].text();
    return name.empty() ? extra["type"].text() : name;
}

double coordinate_of(const Value& value) noexcept {
    constexpr auto farthest = static_cast<double>(limits::coordinate);
    const double number = value.number().value_or(0);
    return std::isnan(number) ? 0 : std::clamp(number, -farthest, farthest);
}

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

const std::string& class_of(const Map& map) noexcept { return map.extra["class"].text(); }
const std::string& class_of(const Layer& layer) noexcept { return layer.extra["class"].text(); }
const std::string& class_of(const Tileset& tileset) noexcept {
    return tileset.extra["class"].text();
}
const std::string& class_of(const Tile& tile) noexcept { return class_or_type(tile.extra); }
const std::string& class_of(const MapObject& object) noexcept {
    return class_or_type(object.extra);
}

ShapeKind shape_kind_of(const MapObject& object) noexcept {
    if (object.tile) {
        return ShapeKind::tile;
    }
    for (const ShapeKind kind : {ShapeKind::text, ShapeKind::point, ShapeKind::capsule,
                                 ShapeKind::ellipse, ShapeKind::polyline, ShapeKind::polygon}) {
        if (const Value& stated = object.extra[word_for(kind)];
            !stated.is_null() && stated != Value(false)) {
            return kind;
        }
    }
    return ShapeKind::rectangle;
}

std::vector<Vec2> points_of(const MapObject& object) {
    std::vector<Vec2> points;
    if (const ShapeKind kind = shape_kind_of(object);
        kind == ShapeKind::polygon || kind == ShapeKind::polyline) {
        for (const Value& point : object.extra[word_for(kind)].items()) {
            points.push_back({coordinate_of(point["x"]), coordinate_of(point["y"])});
        }
    }
    return points;
}

const std::string& text_of(const MapObject& object) noexcept {
    return object.extra["text"]["text"].text();
}

Shape own_shape(const MapObject& object) {
    const ShapeKind kind = shape_kind_of(object);
    const Vec2 size = object.size;
    const double end = std::min(std::abs(size.x), std::abs(size.y)) / 2;
    switch (kind) {
        case ShapeKind::point: return {kind, {Vec2{}}};
        case ShapeKind::polygon:
        case ShapeKind::polyline: return {kind, points_of(object)};
        case ShapeKind::ellipse: return {kind, rounded_box(size, {size.x / 2, size.y / 2})};
        case ShapeKind::capsule:
            return {kind,
                    rounded_box(size, {std::copysign(end, size.x), std::copysign(end, size.y)})};
        default: return {kind, {{0, 0}, {size.x, 0}, size, {0, size.y}}};
    }
}

std::vector<MapObject> collision_objects(const Tile& tile) {
    std::vector<MapObject> objects;
    for (const Value& tree : tile.extra["objectgroup"]["objects"].items()) {
        MapObject& object = objects.emplace_back(
            MapObject{.id = to_coord(tree["id"].number().value_or(0)),
                      .name = tree["name"].text(),
                      .position = {coordinate_of(tree["x"]), coordinate_of(tree["y"])},
                      .size = {coordinate_of(tree["width"]), coordinate_of(tree["height"])},
                      .rotation = coordinate_of(tree["rotation"]),
                      .extra = tree});
        for (const Value& property : tree["properties"].items()) {
            object.properties.push_back(
                {property["name"].text(), property["value"], property["type"].text()});
        }
    }
    return objects;
}

}  // namespace tilereel
