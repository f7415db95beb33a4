#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "tilereel/cells.hpp"
#include "tilereel/shape.hpp"

namespace tilereel {

/// Records which optional keys a file spelled out for an element, such as an empty "type", so that
/// saving writes the same keys. Leave it at 0 in an element that you make.
using StatedKeys = std::uint16_t;

/// The animation of an object in a clip map. The object's sheet is cut into frames of equal size,
/// which are numbered row by row from 0.
struct ObjectAnimation {
    std::int64_t frame_count = 1;    ///< The number of steps in one pass.
    double frame_duration_ms = 100;  ///< The length of each step, after the file's `speed`.
    std::int64_t frame_stride = 1;   ///< If `frames` is empty, step n shows frame n * frame_stride.
    std::vector<TileId> frames{};    ///< The frame that each step shows.
    /// The size of a frame in pixels. Where a side is 0, the object's own width or height is used.
    Size frame_size{};
    bool loop = true;  ///< An animation that does not loop holds its last frame.
    /// Whether the first step is chosen by a hash of the cell under the object's top left corner.
    bool random_start_times = false;
    friend bool operator==(const ObjectAnimation&, const ObjectAnimation&) = default;
};

/// The content of a text object. Tilereel keeps it for the game, and does not draw it.
struct ObjectText {
    std::string text{};
    Coord pixel_size = 16;  ///< The height of the font in pixels.
    Value extra{};          ///< The other keys of the file, such as the font's family and colour.
};

/// An object on an object layer, or a collision shape of a tile.
struct MapObject {
    /// The object's number: unique in a Tiled map, or in one layer of a clip map. Saving a Tiled
    /// map numbers each object on a layer whose id is 0.
    std::int64_t id = 0;
    std::string name{};
    /// The position in pixels. It is the top left corner, except for a tile object in a Tiled map,
    /// where Tileset::object_anchor says which point it is.
    Vec2 position{};
    Vec2 size{};          ///< In pixels. For a tile object, a side of 0 means the tile's own.
    double rotation = 0;  ///< In degrees, clockwise about `position`.
    bool visible = true;
    /// The tile that the object shows, which makes it a *tile object*. No other object is drawn.
    std::optional<Cell> tile{};
    /// The object's properties, its template's, and the defaults of its class that nothing
    /// overrides. MapIndex::properties_of() adds its tile's.
    Properties properties{};
    /// The Tiled template that the object was made from, or empty. Loading copies the template's
    /// values into the object.
    std::filesystem::path template_file{};
    /// Records the values that came from the template. Saving omits those that are unchanged.
    Value inherited{};
    Value extra{};  ///< The keys of the file that no field holds. Saving writes them back.
    /// In a clip map, the object's own animation, or else the one that its tileset gives it.
    std::optional<ObjectAnimation> animation{};

    /// The class that the object or its template states, which most versions of Tiled save as
    /// "type". MapIndex::class_of() falls back on the class of the object's tile.
    std::string class_name{};
    /// The object's geometry, unless it is a tile object. A rectangle, an ellipse, a capsule or a
    /// text fills `size`; a polygon or a polyline has `points`.
    ShapeKind shape = ShapeKind::rectangle;
    /// The corners of a polygon or a polyline, in pixels from `position`, before the rotation.
    std::vector<Vec2> points{};
    ObjectText text{};   ///< Used if `shape` is ShapeKind::text.
    double opacity = 1;  ///< From 0 (clear) to 1 (opaque). Drawing clamps it to that range.
    StatedKeys stated_keys = 0;
    /// In a clip map, the Tileset::clip_map_type that the object states for its tileset, or empty.
    std::string tileset_type{};
    Spellings spellings{};
};

}  // namespace tilereel
