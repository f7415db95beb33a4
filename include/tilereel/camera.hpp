#pragma once

#include "tilereel/geometry.hpp"

namespace tilereel {

/// The part of the whole picture that a screen shows. Give it to RenderOptions::camera.
///
/// The picture is enlarged by `zoom`: pixel k of the enlargement shows pixel floor((k + 0.5) /
/// zoom). The screen starts at pixel ceil(position * zoom) of the enlargement, so it scrolls by
/// single screen pixels, and tiles never part or shimmer.
///
/// Each function throws std::invalid_argument unless the position is finite and the zoom is from
/// 1/1024 to 1024.
struct Camera {
    Size screen{};    ///< The size of the screen, in its own pixels.
    double zoom = 1;  ///< Pixels of the screen for each pixel of the picture.
    Vec2 position{};  ///< The view's top left, in pixels of the whole picture.

    /// Moves the view so that a point of the picture is in the middle of the screen.
    void center_on(Vec2 point);
    /// The point of the picture that is in the middle of the screen.
    [[nodiscard]] Vec2 center() const;
    /// Moves the view as little as it takes to show nothing outside `area` of the picture. An area
    /// smaller than the view is centred.
    void keep_inside(const Rect& area);
    /// Moves the view by exactly so many screen pixels.
    void scroll(Point pixels);

    /// The point of the picture that lies under a point of the screen.
    [[nodiscard]] Vec2 to_world(Vec2 on_screen) const;
    /// The point of the screen at which a point of the picture appears.
    [[nodiscard]] Vec2 to_screen(Vec2 in_world) const;
    /// The pixel of the picture that a pixel of the screen shows.
    [[nodiscard]] Point pixel_at(Point on_screen) const;
    /// The first pixel of the screen that shows this pixel of the picture, or one beyond it. A
    /// rectangle whose corners are placed so meets its neighbours exactly.
    [[nodiscard]] Point edge_of(Point in_world) const;
    /// The pixels of the picture that are in view.
    [[nodiscard]] Rect visible() const;
};

/// Where a frame is seen from. It is made from a Camera, or from just the view's top left.
struct Viewpoint : Vec2 {
    Viewpoint() = default;
    Viewpoint(double left, double top) noexcept : Vec2{left, top} {}
    Viewpoint(Vec2 top_left) noexcept : Vec2(top_left) {}
    Viewpoint(const Camera& camera) noexcept
        : Vec2(camera.position), zoom(camera.zoom), screen(camera.screen) {}

    double zoom = 1;
    Size screen{};  ///< Empty unless it was made from a Camera.
};

}  // namespace tilereel
