#include "open_map.hpp"
#include "replies.hpp"

namespace tilereel::js {
namespace {

Value map_facts(const Request& request) {
    const auto& open = request["self"].held<OpenMap>();
    Value facts = describe_map(open.map);
    facts.set("size", tree(open.renderer.size()));
    facts.set("origin", tree(open.index.origin()));
    return facts;
}

Value object_facts(const Request& request) {
    const MapIndex& index = request["self"].held<OpenMap>().index;
    return list(index.objects(),
                [&](const MapObject* each) { return describe_object(index, *each); });
}

Value tile_facts(const Request& request) {
    const auto& open = request["self"].held<OpenMap>();
    const int tileset = request["tileset"].as<int>();
    if (tileset < 0 || tileset >= std::ssize(open.map.tilesets)) {
        request["tileset"].refuse("the number of one of the map's tilesets");
    }
    return describe_tile(open.map.tilesets[tileset],
                         open.index.tile(tileset, request["tile"].as<TileId>()));
}

}  // namespace

void add_game_data_calls(Calls& calls) {
    calls["map.describe"] = map_facts;
    calls["map.objects"] = object_facts;
    calls["map.tileInfo"] = tile_facts;
}

}  // namespace tilereel::js
