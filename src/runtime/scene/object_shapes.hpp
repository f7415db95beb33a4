#pragma once

#include "runtime/scene/drawing_rules.hpp"
#include "runtime/scene/layout.hpp"
#include "tilereel/objects.hpp"

namespace tilereel {

/// Where objects lie in the whole picture. What it is given must outlive it.
struct ObjectPlacer {
    const Layout& layout;
    const TileCatalog& catalog;
    DrawingRules rules{};

    // `offset` is that of the object's layer and its groups.
    [[nodiscard]] Vec2 position_of(const MapObject& object, Vec2 offset) const noexcept;
    /// The MapObject::position for which position_of() gives `position`.
    [[nodiscard]] Vec2 stated_position(Vec2 position, Vec2 offset) const noexcept;
    [[nodiscard]] Shape shape_of(const MapObject& object, Vec2 offset) const;
    /// What it shows when it is not animated.
    [[nodiscard]] TilePicture picture_of(const MapObject& object) const;
    [[nodiscard]] PlacedImage image_of(const MapObject& object, Vec2 offset) const;
};

/// A clip map's rectangle of unscaled pixels, as it is drawn: each number is cut towards zero.
[[nodiscard]] Rect scaled_area(const Rect& area, double scale) noexcept;

}  // namespace tilereel
