#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>

#include "tilereel/objects.hpp"

// A map as JSON values, for a script or a binding to another language. Python, JavaScript and
// `tilereel info` are all made from these. A layer is always referred to by its index in
// place_layers().
namespace tilereel {

/// One key of object_of().
struct Member {
    std::string_view key;
    Value value;
};

/// A JSON object with these keys. It compiles to less code than a list of Value::Object's pairs.
[[nodiscard]] Value object_of(std::initializer_list<Member> members);

[[nodiscard]] Value description_of(Point point);       ///< {x, y}
[[nodiscard]] Value description_of(Vec2 point);        ///< {x, y}
[[nodiscard]] Value description_of(Size size);         ///< {width, height}
[[nodiscard]] Value description_of(const Rect& area);  ///< {x, y, width, height}
[[nodiscard]] Value description_of(Color color);       ///< [r, g, b, a]
/// {kind, outline}
[[nodiscard]] Value description_of(const Shape& shape);
/// An object with each property's value under its name.
[[nodiscard]] Value description_of(const Properties& properties);
/// {tileset, tile, flipH, flipV, flipD, hex120, properties}
[[nodiscard]] Value description_of(const Cell& cell);
/// {id, name, className, properties, shape}
[[nodiscard]] Value description_of(const Collider& collider);

/// Null if `value` is unset, and otherwise its description.
template <typename T>
[[nodiscard]] Value description_of(const std::optional<T>& value) {
    return value ? description_of(*value) : Value();
}

/// A JSON array of describe(item) for each of `items`.
template <typename Items, typename Describe>
[[nodiscard]] Value array_of(const Items& items, const Describe& describe) {
    Value array = Value::Array();
    for (const auto& item : items) {
        array.push_back(describe(item));
    }
    return array;
}

/// A JSON array of the description of each of `items`.
template <typename Items>
[[nodiscard]] Value descriptions_of(const Items& items) {
    return array_of(items, [](const auto& item) { return description_of(item); });
}

/// A map as a game sees it: {orientation, className, properties, cells, tileSize, background,
/// terrains, enums, tilesets, layers}. `enums` has the values of each of its project's enums.
///
/// A tileset is {name, className, properties, tileSize, tileCount}, and is named by label_of().
/// A layer is {index, parent, name, kind, className, properties, visible, opacity, tint, offset,
/// parallax, collides}. `parent` is the index of its group, or null. `visible`, `offset` and
/// `parallax` include its groups'. `tint` is white if the layer has none.
[[nodiscard]] Value describe_map(const Map& map);
/// An object as `index` places it: {id, name, className, properties, layer, position, shape,
/// rotation, visible, opacity, tile, points, text}.
[[nodiscard]] Value describe_object(const MapIndex& index, const MapObject& object);
/// The data of one of a tileset's tiles: {className, properties, frames, colliders}, where a frame
/// is {tile, duration}. For a null `tile`, each part is empty.
[[nodiscard]] Value describe_tile(const Tileset& tileset, const Tile* tile);

// The next three give what the file states, for code that stands in for another library's loader.
// `properties` is then a list of {name, type, value}, with a project's defaults, and `keys` holds
// the other keys that Tiled's JSON would have, such as the class, and the unknown ones. Link
// tilereel::io.

/// describe_map(), with a member `stated` added to the map, to each tileset and to each layer.
[[nodiscard]] Value describe_stated(const Map& map);
/// {id, name, x, y, width, height, rotation, visible, opacity, tile, properties, keys, template,
/// tileIsInherited}. The position is the file's, not that in the whole picture.
[[nodiscard]] Value describe_stated(const MapObject& object);
/// {id, properties, frames, sheet, region, keys, collision}. `collision` is {objects, properties,
/// keys}, or null.
[[nodiscard]] Value describe_stated(const Tile& tile);

}  // namespace tilereel
