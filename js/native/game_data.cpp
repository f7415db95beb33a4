#include "open_map.hpp"
#include "replies.hpp"
#include "tilereel/links.hpp"

namespace tilereel::js {
namespace {

Value map_facts(const Request& request) {
    const Scene& scene = scene_in(request);
    Value facts = describe_map(scene.map());
    facts.set("size", tree(scene.size()));
    facts.set("origin", tree(scene.index().origin()));
    return facts;
}

/// Gives their addresses. JavaScript then asks about those that are new to it.
Value note_found(const Request& request, std::vector<const MapObject*> objects) {
    return list(request["self"].held<OpenMap>().found = std::move(objects), address_of);
}

Value get_object(const Request& request) {
    const Scene& scene = scene_in(request);
    const MapObject* found = request["name"] ? scene.get_object(request["name"].value().text())
                                             : scene.get_object(object_key_in(request));
    return note_found(request, std::vector(found != nullptr ? 1 : 0, found));
}

Value find_objects(const Request& request) {
    ObjectFilter filter;
    request["name"].read_if_given(filter.name);
    request["className"].read_if_given(filter.class_name);
    return note_found(request, scene_in(request).find_objects(filter));
}

Value describe_found(const Request& request) {
    const auto& map = request["self"].held<OpenMap>();
    return list(request["places"].as<std::vector<int>>(), [&](int place) {
        return describe_object(map.scene.index(), *map.found.at(place));
    });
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

ObjectKey object_key_in(const Request& request) {
    return {request["id"].as<std::int64_t>(), request["layer"].as<std::optional<int>>()};
}

void add_game_data_calls(Calls& calls) {
    calls["map.describe"] = map_facts;
    calls["map.getObject"] = get_object;
    calls["map.findObjects"] = find_objects;
    calls["map.describeFound"] = describe_found;
    calls["map.links"] = [](const Request& request) {
        return description_of(scene_in(request).links());
    };
    calls["map.tileInfo"] = tile_facts;
}

}  // namespace tilereel::js
