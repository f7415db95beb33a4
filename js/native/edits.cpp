// A game's changes to cells and objects.

#include <cstdint>
#include <stdexcept>
#include <vector>

#include "open_map.hpp"
#include "replies.hpp"

namespace tilereel::js {
namespace {

std::size_t layer_in(const Request& request) { return request["layer"].as<int>(); }

/// From a Tile, a gid or null.
std::optional<Cell> cell_in(const Request& tile, const Scene& scene) {
    if (!tile) {
        return std::nullopt;
    }
    if (tile.value().number()) {
        return scene.tile_of(static_cast<Gid>(tile.as<std::int64_t>()));
    }
    tile.allow_only({"tileset", "tile", "flipH", "flipV", "flipD", "hex120", "properties"});
    return Cell{tile["tileset"].as<int>(),
                tile["tile"].as<TileId>(),
                {tile["flipH"].as<bool>(), tile["flipV"].as<bool>(), tile["flipD"].as<bool>(),
                 tile["hex120"].as<bool>()},
                tile["properties"].as<std::optional<Properties>>().value_or(Properties())};
}

/// Gids, or the x and y of cells. They are too many for JSON, so they pass through here.
std::vector<std::uint32_t>& numbers() {
    static std::vector<std::uint32_t> block;
    return block;
}

Value make_room(const Request& request) {
    numbers() = std::vector<std::uint32_t>(request["count"].as<int>());
    return address_of(numbers().data());
}

Value get_cells(const Request& request) {
    numbers() = scene_in(request).get_cells(layer_in(request), request.as<Rect>());
    return object({{"start", address_of(numbers().data())}, {"count", numbers().size()}});
}

Value set_cells(const Request& request) {
    scene_in(request).set_cells(layer_in(request), request.as<Rect>(), numbers());
    return {};
}

Value set_cell(const Request& request) {
    Scene& scene = scene_in(request);
    scene.set_cell(layer_in(request), request.as<Point>(), cell_in(request["tile"], scene));
    return {};
}

Value get_terrain(const Request& request) {
    const auto name = scene_in(request).get_terrain(layer_in(request), request.as<Point>());
    return name ? Value(*name) : Value();
}

Value set_terrain(const Request& request) {
    const std::vector<std::uint32_t>& pairs = numbers();
    std::vector<Point> cells(pairs.size() / 2);
    for (std::size_t index = 0; index < cells.size(); ++index) {
        cells[index] = {static_cast<std::int32_t>(pairs[2 * index]),
                        static_cast<std::int32_t>(pairs[2 * index + 1])};
    }
    const auto name = request["terrain"].as<std::optional<std::string>>();
    scene_in(request).set_terrain(layer_in(request), cells, name);
    return {};
}

ObjectChange change_in(const Request& fields, const Scene& scene) {
    fields.allow_only({"position", "tile", "visible", "size", "rotation", "opacity", "name",
                       "className", "properties", "shape", "points"});
    ObjectChange change;
    // Null is refused, so that it cannot pass for "leave this as it is".
    const auto read = [&]<typename T>(std::string_view key, std::optional<T>& target) {
        if (fields.has(key)) {
            target = fields[key].template as<T>();
        }
    };
    read("position", change.position);
    read("rotation", change.rotation);
    read("opacity", change.opacity);
    read("name", change.name);
    read("className", change.class_name);
    read("shape", change.shape);
    read("points", change.points);
    if (fields.has("visible") && fields["visible"].value().get<bool>() == nullptr) {
        fields["visible"].refuse("true or false");
    }
    read("visible", change.visible);
    if (fields.has("size")) {
        change.size = {fields["size"]["width"].as<double>(), fields["size"]["height"].as<double>()};
    }
    if (fields.has("tile")) {
        change.tile.emplace(cell_in(fields["tile"], scene));
    }
    if (fields.has("properties")) {
        change.properties = fields["properties"].as<Properties>();
    }
    return change;
}

Value add_object(const Request& request) {
    Scene& scene = scene_in(request);
    return scene.add_object(layer_in(request), change_in(request["fields"], scene));
}

/// Removes the object if there are no `fields`. Gives the address that it had.
Value change_object(const Request& request) {
    Scene& scene = scene_in(request);
    const ObjectKey key = object_key_in(request);
    Value address = address_of(scene.get_object(key));
    if (request["fields"]) {
        scene.set_object(key, change_in(request["fields"], scene));
    } else {
        scene.remove_object(key);
    }
    return address;
}

Value apply_changes(const Request& request) {
    const bool merge = request["merge"].as<bool>();
    scene_in(request).apply(request["changes"].value(),
                            merge ? EarlierEdits::keep : EarlierEdits::undo);
    return {};
}

}  // namespace

void add_edit_calls(Calls& calls) {
    calls.insert({{"numbers.room", make_room},
                  {"map.getCells", get_cells},
                  {"map.setCells", set_cells},
                  {"map.setCell", set_cell},
                  {"map.getTerrain", get_terrain},
                  {"map.setTerrain", set_terrain},
                  {"map.addObject", add_object},
                  {"map.changeObject", change_object},
                  {"map.apply", apply_changes}});
    calls["map.changes"] = [](const Request& request) { return scene_in(request).changes(); };
    calls["map.copy"] = [](const Request& request) {
        return hold(std::make_shared<OpenMap>(scene_in(request)));
    };
    calls["map.getTileAt"] = [](const Request& request) {
        return tree(scene_in(request).get_tile_at(layer_in(request), request.as<Point>()));
    };
    calls["map.tileOf"] = [](const Request& request) {
        return tree(cell_in(request["tile"], scene_in(request)));
    };
    calls["map.gidOf"] = [](const Request& request) -> Value {
        const std::optional<Cell> cell = cell_in(request["tile"], scene_in(request));
        return cell ? scene_in(request).gid_of(*cell) : 0;
    };
}

}  // namespace tilereel::js
