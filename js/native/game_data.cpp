#include <algorithm>

#include "open_map.hpp"
#include "replies.hpp"
#include "tilereel/queries.hpp"

namespace tilereel::js {
namespace {

/// Those that the renderer has, under its own numbers, and then the others. Groups are left out.
std::vector<const Layer*> numbered_layers(const OpenMap& open) {
    std::vector<const Layer*> layers = all_layers(open.map);
    std::erase_if(layers, [](const Layer* layer) { return layer->kind == LayerKind::group; });
    auto next = layers.begin();
    for (const LayerInfo& drawn : open.renderer.layers()) {
        const auto found = std::find_if(next, layers.end(), [&](const Layer* layer) {
            return layer->id == drawn.id && layer->name == drawn.name;
        });
        if (found != layers.end()) {
            std::rotate(next++, found, found + 1);
        }
    }
    return layers;
}

Value describe_layer(const MapIndex& index, const Layer& layer) {
    const LayerPlacement& placement = index.placement_of(layer);
    Value::Array groups;
    for (const Layer* group = placement.group; group != nullptr;
         group = index.placement_of(*group).group) {
        groups.insert(groups.begin(), object({{"name", group->name},
                                              {"className", class_of(*group)},
                                              {"properties", tree(group->properties)}}));
    }
    return object({{"name", layer.name},
                   {"kind", word_for(layer.kind)},
                   {"className", class_of(layer)},
                   {"properties", tree(layer.properties)},
                   {"visible", placement.visible},
                   {"opacity", layer.opacity},
                   {"offset", tree(placement.offset)},
                   {"parallax", tree(placement.parallax)},
                   {"groups", groups}});
}

Value describe_tileset(const Tileset& tileset) {
    return object({{"name", label_of(tileset)},
                   {"className", class_of(tileset)},
                   {"properties", tree(tileset.properties)},
                   {"tileSize", tree(tileset.tile_size)},
                   {"tileCount", tile_count(tileset)}});
}

Value describe_map(const Request& request) {
    const auto& open = request["self"].held<OpenMap>();
    const auto describe = [&](const Layer* layer) { return describe_layer(open.index, *layer); };
    return object({{"size", tree(open.renderer.size())},
                   {"cells", tree(open.map.size)},
                   {"tileSize", tree(open.map.tile_size)},
                   {"origin", tree(open.index.origin())},
                   {"orientation", word_for(open.map.orientation)},
                   {"className", class_of(open.map)},
                   {"properties", tree(open.map.properties)},
                   {"tilesets", list(open.map.tilesets, describe_tileset)},
                   {"layers", list(numbered_layers(open), describe)},
                   {"drawnLayers", open.renderer.layers().size()}});
}

Value describe_objects(const Request& request) {
    const auto& open = request["self"].held<OpenMap>();
    const MapIndex& index = open.index;
    const std::vector<const Layer*> layers = numbered_layers(open);
    return list(index.objects(), [&](const MapObject* each) {
        return object(
            {{"id", each->id},
             {"name", each->name},
             {"className", index.class_of(*each)},
             {"properties", tree(index.properties_of(*each))},
             {"layer", std::ranges::find(layers, &index.layer_of(*each)) - layers.begin()},
             {"position", tree(index.position_of(*each))},
             {"shape", tree(index.shape_of(*each))},
             {"rotation", each->rotation},
             {"visible", each->visible},
             {"opacity", opacity_of(*each)},
             {"tile", tree(each->tile)},
             {"points", list(points_of(*each))},
             {"text", text_of(*each)}});
    });
}

Value describe_tile(const Request& request) {
    const auto& open = request["self"].held<OpenMap>();
    const int tileset = request["tileset"].as<int>();
    if (tileset < 0 || tileset >= std::ssize(open.map.tilesets)) {
        request["tileset"].refuse("the number of one of the map's tilesets");
    }
    const Tile unlisted;
    const Tile* listed = open.index.tile(tileset, request["tile"].as<TileId>());
    const Tile& tile = listed != nullptr ? *listed : unlisted;
    const auto describe = [](const TileFrame& frame) {
        return object({{"tile", frame.tile}, {"duration", frame.duration_ms}});
    };
    return object({{"className", class_of(tile)},
                   {"properties", tree(tile.properties)},
                   {"frames", list(tile.animation, describe)},
                   {"colliders", list(colliders_of(open.map.tilesets[tileset], tile))}});
}

}  // namespace

void add_game_data_calls(Calls& calls) {
    calls["map.describe"] = describe_map;
    calls["map.objects"] = describe_objects;
    calls["map.tileInfo"] = describe_tile;
}

}  // namespace tilereel::js
