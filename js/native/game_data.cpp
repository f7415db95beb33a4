#include "open_map.hpp"
#include "replies.hpp"

namespace tilereel::js {
namespace {

Value map_facts(const Request& request) {
    const Scene& scene = request["self"].held<OpenMap>().scene;
    Value facts = describe_map(scene.map());
    facts.set("size", tree(scene.size()));
    facts.set("origin", tree(scene.index().origin()));
    return facts;
}

Value object_facts(const Request& request) {
    const MapIndex& index = request["self"].held<OpenMap>().scene.index();
    return list(index.objects(),
                [&](const MapObject* each) { return describe_object(index, *each); });
}

Value tile_facts(const Request& request) {
    const Scene& scene = request["self"].held<OpenMap>().scene;
    const int tileset = request["tileset"].as<int>();
    if (tileset < 0 || tileset >= std::ssize(scene.map().tilesets)) {
        request["tileset"].refuse("the number of one of the map's tilesets");
    }
    return describe_tile(scene.map().tilesets[tileset],
                         scene.index().tile(tileset, request["tile"].as<TileId>()));
}

}  // namespace

void add_game_data_calls(Calls& calls) {
    calls["map.describe"] = map_facts;
    calls["map.objects"] = object_facts;
    calls["map.tileInfo"] = tile_facts;
}

}  // namespace tilereel::js
