#pragma once

#include "tilereel/geometry.hpp"

namespace tilereel {

/// A screen's view of the whole picture. Give its `position` and `zoom` to RenderOptions.
///
/// The picture is enlarged by `zoom`: pixel k of the enlargement shows pixel floor((k + 0.5) /
/// zoom). The screen starts at pixel ceil(position * zoom) of the enlargement, so it scrolls by
/// single screen pixels, and tiles never part or shimmer.
///
/// Each function throws std::invalid_argument unless the position is finite and the zoom is from
/// 1/1024 to 1024.
struct Camera {
    Size screen{};
    double zoom = 1;
    Vec2 position{};  ///< The view's top left, in pixels of the whole picture.

    void center_on(Vec2 point);
    [[nodiscard]] Vec2 center() const;
    /// Moves the least that shows nothing outside `area`. An area smaller than the view is centred.
    void keep_inside(const Rect& area);
    /// Moves by exactly so many screen pixels.
    void scroll(Point pixels);

    [[nodiscard]] Vec2 to_world(Vec2 on_screen) const;
    [[nodiscard]] Vec2 to_screen(Vec2 in_world) const;
    /// The pixel of the picture that a pixel of the screen shows.
    [[nodiscard]] Point pixel_at(Point on_screen) const;
    /// The first pixel of the screen that shows this pixel of the picture, or one beyond it. A
    /// rectangle whose corners are placed so meets its neighbours exactly.
    [[nodiscard]] Point edge_of(Point in_world) const;
    /// The pixels of the picture that are in view.
    [[nodiscard]] Rect visible() const;
};

}  // namespace tilereel
