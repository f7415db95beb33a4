#include "tilereel/description.hpp"

#include <cstddef>
#include <functional>

#include "runtime/model/layer_settings.hpp"

namespace tilereel {
namespace {

Value tileset_description(const Tileset& tileset) {
    return object_of({{"name", label_of(tileset)},
                      {"className", tileset.class_name},
                      {"properties", description_of(tileset.properties)},
                      {"tileSize", description_of(tileset.tile_size)},
                      {"tileCount", tile_count(tileset)}});
}

Value layer_description(const LayerPlacement& placed, std::size_t index) {
    const Layer& layer = *placed.layer;
    const LayerSettings settings = settings_of(layer);
    return object_of({{"index", index},
                      {"parent", placed.parent ? Value(*placed.parent) : Value()},
                      {"name", layer.name},
                      {"kind", word_for(layer.kind)},
                      {"className", layer.class_name},
                      {"properties", description_of(layer.properties)},
                      {"visible", placed.visible},
                      {"opacity", layer.opacity},
                      {"tint", description_of(settings.tint)},
                      {"offset", description_of(placed.offset)},
                      {"parallax", description_of(placed.parallax)},
                      {"collides", settings.collides}});
}

}  // namespace

Value object_of(std::initializer_list<Member> members) {
    Value::Object result;
    result.reserve(members.size());
    for (const Member& member : members) {
        result.emplace_back(member.key, member.value);
    }
    return result;
}

Value description_of(Point point) { return object_of({{"x", point.x}, {"y", point.y}}); }

Value description_of(Vec2 point) { return object_of({{"x", point.x}, {"y", point.y}}); }

Value description_of(Size size) {
    return object_of({{"width", size.width}, {"height", size.height}});
}

Value description_of(const Rect& area) {
    return object_of(
        {{"x", area.x}, {"y", area.y}, {"width", area.width}, {"height", area.height}});
}

Value description_of(Color color) { return Value::Array{color.r, color.g, color.b, color.a}; }

Value description_of(const Shape& shape) {
    return object_of({{"kind", word_for(shape.kind)}, {"outline", descriptions_of(shape.outline)}});
}

Value description_of(const Properties& properties) {
    Value::Object members;  // Of two with one name, scripts keep the last, as find_property() does.
    for (const Property& property : properties) {
        members.emplace_back(property.name, property.value);
    }
    return members;
}

Value description_of(const Cell& cell) {
    return object_of({{"tileset", cell.tileset},
                      {"tile", cell.tile},
                      {"flipH", cell.flips.horizontal},
                      {"flipV", cell.flips.vertical},
                      {"flipD", cell.flips.diagonal},
                      {"hex120", cell.flips.hex_120},
                      {"properties", description_of(cell.properties)}});
}

Value description_of(const Collider& collider) {
    return object_of({{"id", collider.id},
                      {"name", collider.name},
                      {"className", collider.class_name},
                      {"properties", description_of(collider.properties)},
                      {"shape", description_of(collider.shape)}});
}

Value describe_map(const Map& map) {
    Value description = object_of({{"orientation", word_for(map.orientation)},
                                   {"className", map.class_name},
                                   {"properties", description_of(map.properties)},
                                   {"cells", description_of(map.size)},
                                   {"tileSize", description_of(map.tile_size)},
                                   {"background", description_of(map.background)},
                                   {"terrains", array_of(terrains_of(map), std::identity())},
                                   {"tilesets", array_of(map.tilesets, tileset_description)}});
    Value& enums = description.set("enums", Value::Object());
    if (map.project) {
        for (const PropertyEnum& each : map.project->enums) {
            enums.set(each.name, array_of(each.values, std::identity()));
        }
    }
    Value& layers = description.set("layers", Value::Array());
    for (const LayerPlacement& placed : place_layers(map)) {
        layers.push_back(layer_description(placed, layers.items().size()));
    }
    return description;
}

Value describe_object(const MapIndex& index, const MapObject& object) {
    // An object layer holds no layers, so it is the last before its end.
    const std::size_t layer = index.placement_of(index.layer_of(object)).end - 1;
    return object_of({{"id", object.id},
                      {"name", object.name},
                      {"className", index.class_of(object)},
                      {"properties", description_of(index.properties_of(object))},
                      {"layer", layer},
                      {"position", description_of(index.position_of(object))},
                      {"shape", description_of(index.shape_of(object))},
                      {"rotation", object.rotation},
                      {"visible", object.visible},
                      {"opacity", opacity_of(object)},
                      {"tile", description_of(object.tile)},
                      {"points", descriptions_of(object.points)},
                      {"text", object.text.text}});
}

Value describe_tile(const Tileset& tileset, const Tile* tile) {
    const Tile unlisted;
    const Tile& data = tile != nullptr ? *tile : unlisted;
    const auto frame_description = [](const TileFrame& frame) {
        return object_of({{"tile", frame.tile}, {"duration", frame.duration_ms}});
    };
    return object_of({{"className", data.class_name},
                      {"properties", description_of(data.properties)},
                      {"frames", array_of(data.animation, frame_description)},
                      {"colliders", descriptions_of(colliders_of(tileset, data))}});
}

}  // namespace tilereel
