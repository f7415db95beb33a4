#include "open_map.hpp"
#include "tilereel/links.hpp"

namespace tilereel::js {
namespace {

Value map_facts(const Request& request) {
    const Scene& scene = scene_in(request);
    Value facts = describe_map(scene.map());
    facts.set("size", description_of(scene.size()));
    facts.set("origin", description_of(scene.index().origin()));
    return facts;
}

/// Each search gives addresses. JavaScript then asks about the objects that are new to it.
Value find_objects(const Request& request) {
    ObjectFilter filter;
    request["name"].read_if_given(filter.name);
    request["className"].read_if_given(filter.class_name);
    return array_of(scene_in(request).find_objects(filter), address_of);
}

void object_named(Numbers& numbers) {
    const Scene& scene = scene_in(numbers);
    numbers.give(scene.get_object(numbers.text("name")));
}

void object_with_key(Numbers& numbers) {
    const Scene& scene = scene_in(numbers);
    numbers.give(scene.get_object(object_key_in(numbers)));
}

/// Takes a count and so many addresses, from a search since the latest edit. Gives the fields of
/// describe_object(), as objectIn() of js/src/objects.js reads them.
void describe_objects(Numbers& numbers) {
    const MapIndex& index = scene_in(numbers).index();
    std::vector<const MapObject*> objects(numbers.index());
    for (const MapObject*& object : objects) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): JavaScript has only numbers.
        object = reinterpret_cast<const MapObject*>(numbers.index());
    }
    for (const MapObject* object : objects) {
        numbers.give_label(object->name, index.class_of(*object), index.properties_of(*object));
        numbers.give_label(object->text.text);
        // An object layer holds no layers, so it is the last before its end.
        numbers.give(object->id, index.placement_of(index.layer_of(*object)).end - 1,
                     index.position_of(*object), object->rotation, object->visible,
                     opacity_of(*object));
        numbers.give_tile(object->tile);
        numbers.give_shape(index.shape_of(*object));
        numbers.give_points(object->points);
    }
}

Value tile_facts(const Request& request) {
    const Scene& scene = scene_in(request);
    const int tileset = request["tileset"].as<int>();
    if (tileset < 0 || tileset >= std::ssize(scene.map().tilesets)) {
        request["tileset"].refuse("the number of one of the map's tilesets");
    }
    return describe_tile(scene.map().tilesets[tileset],
                         scene.index().tile(tileset, request["tile"].as<TileId>()));
}

}  // namespace

ObjectKey object_key_in(Numbers& numbers) { return {numbers.whole("id"), numbers.index_if_any()}; }

void add_game_data_calls(Calls& calls) {
    calls["map.describe"] = map_facts;
    calls["map.objectNamed"] = numeric<object_named>;
    calls["map.objectWithKey"] = numeric<object_with_key>;
    calls["map.findObjects"] = find_objects;
    calls["map.describeObjects"] = numeric<describe_objects>;
    calls["map.links"] = [](const Request& request) {
        return description_of(scene_in(request).links());
    };
    calls["map.tileInfo"] = tile_facts;
}

}  // namespace tilereel::js
