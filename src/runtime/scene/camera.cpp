#include "tilereel/camera.hpp"

#include "runtime/scene/zoom_axis.hpp"

namespace tilereel {
namespace {

ZoomAxis x_axis(const Camera& camera) { return {camera.position.x, camera.zoom}; }
ZoomAxis y_axis(const Camera& camera) { return {camera.position.y, camera.zoom}; }

Vec2 first_pixel(const Camera& camera) {
    return to_vec(Point{x_axis(camera).first(), y_axis(camera).first()});
}

Vec2 half_of_view(const Camera& camera) {
    const Vec2 screen = to_vec(camera.screen);
    return {screen.x / 2 / camera.zoom, screen.y / 2 / camera.zoom};
}

void keep_between(double& position, const ZoomAxis& axis, Coord screen, Coord from, Coord to) {
    const Coord least = axis.edge_of(from);
    const Coord most = axis.edge_of(to) - screen;
    const Coord shift =
        most < least ? floor_div(least + most, 2) : std::clamp<Coord>(0, least, most);
    if (shift != 0) {
        position = axis.position_at(shift);
    }
}

}  // namespace

void Camera::center_on(Vec2 point) {
    const Camera centred{screen, zoom, point - half_of_view(*this)};
    static_cast<void>(first_pixel(centred));
    position = centred.position;
}

Vec2 Camera::center() const {
    static_cast<void>(first_pixel(*this));
    return position + half_of_view(*this);
}

void Camera::keep_inside(const Rect& area) {
    keep_between(position.x, x_axis(*this), screen.width, area.x, area.right());
    keep_between(position.y, y_axis(*this), screen.height, area.y, area.bottom());
}

void Camera::scroll(Point pixels) {
    position = {x_axis(*this).position_at(pixels.x), y_axis(*this).position_at(pixels.y)};
}

Vec2 Camera::to_world(Vec2 on_screen) const {
    const Vec2 enlarged = first_pixel(*this) + on_screen;
    return {enlarged.x / zoom, enlarged.y / zoom};
}

Vec2 Camera::to_screen(Vec2 in_world) const {
    return Vec2{in_world.x * zoom, in_world.y * zoom} - first_pixel(*this);
}

Point Camera::pixel_at(Point on_screen) const {
    return {x_axis(*this).shown_at(on_screen.x), y_axis(*this).shown_at(on_screen.y)};
}

Point Camera::edge_of(Point in_world) const {
    return {x_axis(*this).edge_of(in_world.x), y_axis(*this).edge_of(in_world.y)};
}

Rect Camera::visible() const {
    const Point first = pixel_at({});
    if (screen.empty()) {
        return rect_at(first, {});
    }
    const Point span = pixel_at({screen.width - 1, screen.height - 1}) - first;
    return rect_at(first, {span.x + 1, span.y + 1});
}

}  // namespace tilereel
