#pragma once

#include "tilereel/map_object.hpp"

namespace tilereel {

/// ShapeKind::tile for a tile object, and otherwise the object's own shape.
[[nodiscard]] inline ShapeKind shape_kind_of(const MapObject& object) noexcept {
    return object.tile ? ShapeKind::tile : object.shape;
}

/// The object's outline in pixels from its position, before its rotation. A tile object is a
/// rectangle here, as if it were aligned by its top left.
[[nodiscard]] Shape own_shape(const MapObject& object);

}  // namespace tilereel
