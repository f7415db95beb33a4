#include "io/tiled/tiled_keys.hpp"

#include <utility>

#include "io/json/json_writer.hpp"
#include "io/optional_keys.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/description.hpp"

namespace tilereel {
namespace {

/// Only Tiled 1.9 calls the class of an object or a tile "class".
void set_class(Value& keys, const std::string& name, StatedKeys stated) {
    const bool as_class = (stated & key_bit("class")) != 0 && (stated & key_bit("type")) == 0;
    set_optional(keys, as_class ? "class" : "type", name, "", stated);
}

void set_shape(Value& keys, const MapObject& object) {
    if (object.shape == ShapeKind::rectangle || object.shape == ShapeKind::tile) {
        return;
    }
    Value& shape = keys.set(word_for(object.shape), true);
    if (object.shape == ShapeKind::text) {
        set_optional(shape, "pixelsize", object.text.pixel_size, ObjectText().pixel_size);
        shape.set("text", object.text.text);
        append_members(shape, object.text.extra);
    } else if (object.shape == ShapeKind::polygon || object.shape == ShapeKind::polyline) {
        shape = Value::Array();
        for (const Vec2 point : object.points) {
            Value& corner = shape.push_back({});
            corner.set("x", plain_number(point.x));
            corner.set("y", plain_number(point.y));
        }
    }
}

}  // namespace

Value tiled_keys(const Map& map) {
    Value keys;
    set_optional(keys, "version", map.format_version, {});
    set_count(keys, "nextlayerid", map.next_layer_id);
    set_count(keys, "nextobjectid", map.next_object_id);
    set_optional(keys, "class", map.class_name, "");
    if (map.background) {
        keys.set("backgroundcolor", format_argb(*map.background));
    }
    set_count(keys, "compressionlevel", map.compression_level);
    set_optional(keys, "tiledversion", map.editor_version, "");
    append_members(keys, map.extra);
    return keys;
}

Value tiled_keys(const Layer& layer) {
    Value keys;
    set_optional(keys, "class", layer.class_name, "", layer.stated_keys);
    const bool is_other = layer.blend_mode == BlendMode::normal && !layer.other_blend_mode.empty();
    set_optional(keys, "mode", is_other ? layer.other_blend_mode : word_for(layer.blend_mode),
                 word_for(BlendMode::normal), layer.stated_keys);
    set_optional(keys, "locked", layer.locked, false, layer.stated_keys);
    if (layer.y_sort_origin) {
        keys.set("y_sort_origin", plain_number(*layer.y_sort_origin));
    }
    append_members(keys, layer.extra);
    return keys;
}

Value tiled_keys(const MapObject& object) {
    Value keys;
    set_class(keys, object.class_name, object.stated_keys);
    set_optional(keys, "opacity", plain_number(object.opacity), 1, object.stated_keys);
    set_shape(keys, object);
    append_members(keys, object.extra);
    return keys;
}

Value tiled_keys(const Tileset& tileset) {
    Value keys;
    set_count(keys, "columns", tileset.declared_columns);
    set_optional(keys, "class", tileset.class_name, "");
    if (const std::optional<TilesetGrid>& grid = tileset.collision_grid) {
        Value& tree = keys.set("grid", {});
        tree.set("orientation",
                 word_for(grid->isometric ? Orientation::isometric : Orientation::orthogonal));
        set_optional(tree, "width", grid->size.width, 0);
        set_optional(tree, "height", grid->size.height, 0);
        append_members(tree, grid->extra);
    }
    if (const std::optional<TileTransformations>& allowed = tileset.transformations) {
        Value& tree = keys.set("transformations", {});
        tree.set("hflip", allowed->flip_horizontally);
        tree.set("vflip", allowed->flip_vertically);
        tree.set("rotate", allowed->rotate);
        tree.set("preferuntransformed", allowed->prefer_untransformed);
        append_members(tree, allowed->extra);
    }
    set_optional(keys, "version", tileset.format_version, {});
    set_optional(keys, "tiledversion", tileset.editor_version, "");
    append_members(keys, tileset.extra);
    return keys;
}

Value tiled_keys(const Tile& tile) {
    Value keys;
    set_class(keys, tile.class_name, tile.stated_keys);
    set_optional(keys, "probability", plain_number(tile.probability), 1, tile.stated_keys);
    append_members(keys, tile.extra);
    return keys;
}

Value tiled_keys(const TileCollision& collision) {
    Value keys;
    set_optional(keys, "class", collision.class_name, "");
    append_members(keys, collision.extra);
    return keys;
}

Value inheritable_values(const MapObject& object) {
    Value values = Value::Object{{"name", object.name},
                                 {"width", plain_number(object.size.x)},
                                 {"height", plain_number(object.size.y)},
                                 {"rotation", plain_number(object.rotation)},
                                 {"visible", object.visible}};
    if (const std::optional<Cell>& tile = object.tile) {
        values.set("gid", Value::Array{tile->tileset, tile->tile, flip_bits(tile->flips)});
    }
    append_members(values, tiled_keys(object));
    values.set("properties", description_of(object.properties));
    return values;
}

}  // namespace tilereel
