#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tilereel/cells.hpp"
#include "tilereel/image.hpp"
#include "tilereel/shape.hpp"

// The arguments with which a game changes a Scene. In each change, a field that is unset leaves
// its setting as it is.
namespace tilereel {

/// A tile as one number, as in Tiled's files. 0 is no tile. The top four bits are the flips:
/// horizontal, vertical, diagonal and hex_120. The rest number the tiles of all tilesets, from each
/// tileset's `first_gid`. In a clip map they count on from 1.
using Gid = std::uint32_t;

/// What a game may change of a layer or a group, before its groups' settings are combined with it.
struct LayerSettings {
    bool visible = true;
    double opacity = 1;              ///< From 0 (clear) to 1 (opaque).
    Color tint{255, 255, 255, 255};  ///< Multiplies each pixel. White changes nothing.
    /// In pixels. The layer moves by whole pixels from where its file puts it.
    Vec2 offset{};
    /// Whether its tiles and objects are drawn by rising foot, with or without sprites. The layers
    /// of a group are sorted together. A file says so with the bool property `y_sort`.
    bool y_sort = false;
    /// Whether each painted cell, and each visible object, is a collider of its own shape. A file
    /// says so with the bool property `collides`.
    bool collides = false;
    friend bool operator==(const LayerSettings&, const LayerSettings&) = default;
};

/// New values for some of the LayerSettings. An opacity beyond 0 or 1 counts as that limit.
struct LayerChange {
    std::optional<bool> visible{};
    std::optional<double> opacity{};
    std::optional<Color> tint{};
    std::optional<Vec2> offset{};
    std::optional<bool> y_sort{};
    std::optional<bool> collides{};
};

/// Names an object by its id. Each layer of a clip map numbers its own objects, so there an id may
/// also need its layer's index.
struct ObjectKey {
    ObjectKey(std::int64_t object_id, std::optional<std::size_t> layer_index = {}) noexcept
        : id(object_id), layer(layer_index) {}

    std::int64_t id;
    std::optional<std::size_t> layer;
};

/// New values for some fields of a MapObject. A clip map's object is an upright rectangle on whole
/// unscaled pixels, so it takes no rotation, flips, shape or points.
struct ObjectChange {
    /// In the whole picture, as MapIndex::position_of() gives it.
    std::optional<Vec2> position{};
    /// The tile to show, or `std::optional<Cell>()` for none. An object that had the size of its
    /// old tile gets that of the new one.
    std::optional<std::optional<Cell>> tile{};
    std::optional<bool> visible{};
    std::optional<Vec2> size{};
    std::optional<double> rotation{};
    std::optional<double> opacity{};
    std::optional<std::string> name{};
    std::optional<std::string> class_name{};
    /// Properties to set. One whose value is null is removed, and the object's others stay.
    Properties properties{};
    std::optional<ShapeKind> shape{};
    std::optional<std::vector<Vec2>> points{};
};

/// What Scene::apply() does with the edits that the scene already has.
enum class EarlierEdits : std::uint8_t {
    undo,  ///< The scene becomes the one that the changes came from, as when a game is loaded.
    keep,  ///< They stay wherever the changes say nothing, as when two players both edit.
};

}  // namespace tilereel
