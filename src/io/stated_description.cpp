// The part of a map's description that gives it as its file states it.

#include <algorithm>
#include <cstddef>

#include "io/clips/clip_map.hpp"
#include "io/json/json_writer.hpp"
#include "io/optional_keys.hpp"
#include "io/tiled/document.hpp"
#include "io/tiled/properties.hpp"
#include "io/tiled/tiled_keys.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/description.hpp"

namespace tilereel {
namespace {

Value or_empty_object(const Value& keys) { return keys.is_null() ? Value::Object() : keys; }

Value stated_color(const std::optional<Color>& color) {
    return color ? Value(format_argb(*color)) : Value();
}

Value stated_properties(const Properties& properties) {
    return array_of(properties, [](const Property& property) {
        Value entry = property_description(property, property.value, {});
        entry.set("name", property.name);
        entry.set("type", property.type);
        entry.set("value", property.value);
        return entry;
    });
}

Value stated_sheet(const std::optional<Sheet>& sheet) {
    if (!sheet) {
        return {};
    }
    return object_of({{"path", sheet->path},
                      {"embedded", sheet->embedded ? Value(*sheet->embedded) : Value()},
                      {"file", to_utf8(sheet->file)},
                      {"size", description_of(sheet->size)},
                      {"colorKey", stated_color(sheet->color_key)}});
}

Value stated_stride(const std::optional<StrideAnimation>& stride) {
    if (!stride) {
        return {};
    }
    const ClipMode mode =
        stride->random_start_times ? ClipMode::random_start_times : ClipMode::in_step;
    const auto side = [](Coord length) { return length > 0 ? Value(length) : Value(); };
    return object_of({{"frame_count", stride->frame_count},
                      {"frame_duration_ms", stride->frame_duration_ms},
                      {"frame_stride", stride->frame_stride},
                      {"loop", stride->loop.value_or(true)},
                      {"animation_mode", word_for(mode)},
                      {"frame_w", side(stride->frame_size.width)},
                      {"frame_h", side(stride->frame_size.height)}});
}

Value stated_placement(const ImagePlacement& placement) {
    const Rect& area = placement.area;
    return object_of({{"pid", placement.id},
                      {"x", area.x},
                      {"y", area.y},
                      {"w", area.width},
                      {"h", area.height},
                      {"mode", placement.repeat ? "repeat" : "stretch"}});
}

Value stated_tileset(const Tileset& tileset) {
    const auto is_animated = [](const Tile& tile) { return !tile.animation.empty(); };
    Value keys = or_empty_object(tiled_keys(tileset));
    set_optional(keys, "type", tileset.clip_map_type, "");
    set_count(keys, "tile_count", tileset.declared_tile_count);
    return object_of({{"name", tileset.name},
                      {"firstGid", tileset.first_gid},
                      {"source", to_utf8(tileset.source)},
                      {"sheet", stated_sheet(tileset.sheet)},
                      {"margin", tileset.margin},
                      {"spacing", tileset.spacing},
                      {"columns", tileset.grid().width},
                      {"offset", description_of(tileset.tile_offset)},
                      {"anchor", description_of(tileset.object_anchor)},
                      {"stride", stated_stride(tileset.stride)},
                      {"animatedTiles", std::ranges::count_if(tileset.tiles, is_animated)},
                      {"properties", stated_properties(tileset.properties)},
                      {"keys", std::move(keys)}});
}

Value stated_layer(const Layer& layer) {
    return object_of(
        {{"id", layer.id},
         {"kind", layer.kind == LayerKind::other ? Value(layer.other_kind) : word_for(layer.kind)},
         {"visible", layer.visible},
         {"offset", description_of(layer.offset)},
         {"parallax", description_of(layer.parallax)},
         {"tint", stated_color(layer.tint)},
         {"zIndex", layer.z_index},
         {"ySort", layer.y_sort},
         {"cellCount", layer.cells.count()},
         {"objectCount", layer.objects.size()},
         {"sheet", stated_sheet(layer.image)},
         {"repeat", object_of({{"x", layer.repeat_x}, {"y", layer.repeat_y}})},
         {"imageRect", description_of(layer.image_rect)},
         {"imagePlacements", array_of(layer.image_placements, stated_placement)},
         {"properties", stated_properties(layer.properties)},
         {"keys", or_empty_object(tiled_keys(layer))}});
}

Value stated_map(const Map& map) {
    return object_of(
        {{"kind", map.kind == MapKind::tiled ? "tiled" : "clips"},
         {"renderOrder", render_order_names.at(static_cast<std::size_t>(map.render_order))},
         {"infinite", map.infinite},
         {"hexSide", map.hex_side},
         {"staggerAxis", map.stagger_x ? "x" : "y"},
         {"staggerIndex", map.stagger_even ? "even" : "odd"},
         {"parallaxOrigin", description_of(map.parallax_origin)},
         {"renderScale", map.render_scale},
         {"originShift", description_of(map.origin_shift)},
         {"cellsWithoutImages", description_of(map.size_without_images)},
         {"properties", stated_properties(map.properties)},
         {"keys", or_empty_object(tiled_keys(map))}});
}

Value stated_collision(const TileCollision& collision) {
    if (collision.objects.empty() && collision.properties.empty() &&
        !tiled_keys(collision).truthy()) {
        return {};
    }
    const auto describe = [](const MapObject& object) { return describe_stated(object); };
    return object_of({{"objects", array_of(collision.objects, describe)},
                      {"properties", stated_properties(collision.properties)},
                      {"keys", or_empty_object(tiled_keys(collision))}});
}

}  // namespace

Value describe_stated(const Map& map) {
    Value description = describe_map(map);
    const auto item = [&](std::string_view list, std::size_t index) -> Value& {
        return description.find(list)->get<Value::Array>()->at(index);
    };
    for (std::size_t index = 0; index < map.tilesets.size(); ++index) {
        item("tilesets", index).set("stated", stated_tileset(map.tilesets[index]));
    }
    const std::vector<const Layer*> layers = all_layers(map);
    for (std::size_t index = 0; index < layers.size(); ++index) {
        item("layers", index).set("stated", stated_layer(*layers[index]));
    }
    description.set("stated", stated_map(map));
    return description;
}

Value describe_stated(const MapObject& object) {
    Value keys = or_empty_object(tiled_keys(object));
    append_members(keys, clip_map_keys(object));
    return object_of({{"id", object.id},
                      {"name", object.name},
                      {"x", object.position.x},
                      {"y", object.position.y},
                      {"width", object.size.x},
                      {"height", object.size.y},
                      {"rotation", object.rotation},
                      {"visible", object.visible},
                      {"opacity", opacity_of(object)},
                      {"tile", description_of(object.tile)},
                      {"properties", stated_properties(object.properties)},
                      {"keys", std::move(keys)},
                      {"template", to_utf8(object.template_file)},
                      {"tileIsInherited", object.inherited.find("gid") != nullptr}});
}

Value describe_stated(const Tile& tile) {
    const auto stated_frame = [](const TileFrame& frame) {
        return Value::Array{frame.tile, frame.duration_ms};
    };
    return object_of({{"id", tile.id},
                      {"properties", stated_properties(tile.properties)},
                      {"frames", array_of(tile.animation, stated_frame)},
                      {"sheet", stated_sheet(tile.sheet)},
                      {"region", description_of(tile.region)},
                      {"keys", or_empty_object(tiled_keys(tile))},
                      {"collision", stated_collision(tile.collision)}});
}

}  // namespace tilereel
