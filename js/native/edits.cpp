// A game's changes to cells and objects.

#include <cstdint>
#include <stdexcept>
#include <vector>

#include "open_map.hpp"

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

/// As tileValues() of js/src/tiles.js gives it. `gid` is the first of those numbers.
std::optional<Cell> cell_in(double gid, Numbers& numbers, const OpenMap& map) {
    constexpr double by_members = -1;
    if (gid >= 0) {
        return map.scene.tile_of(static_cast<Gid>(gid));
    }
    if (gid != by_members) {
        return map.sent_tile;
    }
    return Cell{static_cast<int>(numbers.next()),
                static_cast<TileId>(numbers.next()),
                {numbers.flag(), numbers.flag(), numbers.flag(), numbers.flag()}};
}

Value send_tile(const Request& request) {
    auto& map = request["self"].held<OpenMap>();
    map.sent_tile = cell_in(request["tile"], map.scene);
    return {};
}

void tile_of(Numbers& numbers) {
    const OpenMap& map = *numbers.held<OpenMap>();
    numbers.give_tile(cell_in(numbers.next(), numbers, map));
}

void gid_of(Numbers& numbers) {
    const OpenMap& map = *numbers.held<OpenMap>();
    const std::optional<Cell> cell = cell_in(numbers.next(), numbers, map);
    numbers.give(cell ? map.scene.gid_of(*cell) : 0);
}

void get_tile_at(Numbers& numbers) {
    const Scene& scene = scene_in(numbers);
    const std::size_t layer = numbers.index();
    numbers.give_tile(scene.get_tile_at(layer, numbers.point()));
}

/// Gids, or the x and y of cells. They are too many for JSON, so they pass through here.
std::vector<std::uint32_t>& block() {
    static std::vector<std::uint32_t> numbers;
    return numbers;
}

Value make_room(const Request& request) {
    block() = std::vector<std::uint32_t>(request["count"].as<int>());
    return address_of(block().data());
}

Value get_cells(const Request& request) {
    block() = scene_in(request).get_cells(layer_in(request), request.as<Rect>());
    return object_of({{"start", address_of(block().data())}, {"count", block().size()}});
}

Value set_cells(const Request& request) {
    scene_in(request).set_cells(layer_in(request), request.as<Rect>(), block());
    return {};
}

void set_cell(Numbers& numbers) {
    OpenMap& map = *numbers.held<OpenMap>();
    const std::size_t layer = numbers.index();
    const Point cell = numbers.point();
    if (const double gid = numbers.next(); gid >= 0) {
        map.scene.set_gid(layer, cell, static_cast<Gid>(gid));
    } else {
        map.scene.set_cell(layer, cell, cell_in(gid, numbers, map));
    }
}

void get_terrain(Numbers& numbers) {
    const Scene& scene = scene_in(numbers);
    const std::size_t layer = numbers.index();
    const std::optional<std::string> name = scene.get_terrain(layer, numbers.point());
    numbers.give(name.has_value());
    if (name) {
        numbers.give_label(*name);
    }
}

Value set_terrain(const Request& request) {
    const std::vector<std::uint32_t>& pairs = block();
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

// These three give the address that the object had.

Value change_object(const Request& request) {
    Scene& scene = scene_in(request);
    const ObjectKey key{request["id"].as<std::int64_t>(),
                        request["layer"].as<std::optional<int>>()};
    Value address = address_of(scene.get_object(key));
    scene.set_object(key, change_in(request["fields"], scene));
    return address;
}

/// Changes only the fields that may change in every frame. NaN leaves one as it is.
void move_object(Numbers& numbers) {
    Scene& scene = scene_in(numbers);
    const ObjectKey key = object_key_in(numbers);
    const ObjectChange change{.position = numbers.vec2_if_any(),
                              .visible = numbers.flag_if_any(),
                              .rotation = numbers.real_if_any(),
                              .opacity = numbers.real_if_any()};
    numbers.give(scene.get_object(key));
    scene.set_object(key, change);
}

void remove_object(Numbers& numbers) {
    Scene& scene = scene_in(numbers);
    const ObjectKey key = object_key_in(numbers);
    numbers.give(scene.get_object(key));
    scene.remove_object(key);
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
                  {"map.sendTile", send_tile},
                  {"map.tileOf", numeric<tile_of>},
                  {"map.gidOf", numeric<gid_of>},
                  {"map.getTileAt", numeric<get_tile_at>},
                  {"map.setCell", numeric<set_cell>},
                  {"map.getTerrain", numeric<get_terrain>},
                  {"map.moveObject", numeric<move_object>},
                  {"map.removeObject", numeric<remove_object>},
                  {"map.setTerrain", set_terrain},
                  {"map.addObject", add_object},
                  {"map.changeObject", change_object},
                  {"map.apply", apply_changes}});
    calls["map.changes"] = [](const Request& request) { return scene_in(request).changes(); };
    calls["map.copy"] = [](const Request& request) {
        return hold(std::make_shared<OpenMap>(scene_in(request)));
    };
}

}  // namespace tilereel::js
