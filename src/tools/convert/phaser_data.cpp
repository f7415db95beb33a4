// Keeps a map's classes and properties within reach of a Phaser game.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "io/optional_keys.hpp"
#include "io/tiled/map_as_sheet.hpp"
#include "io/tiled/properties.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"
#include "tools/convert/losses.hpp"
#include "tools/convert/phaser.hpp"

namespace tilereel {
namespace {

/// Has the owner's class saved as `type`, which Phaser reads. Only Tiled 1.9 called it `class`.
template <typename Owner>
void class_to_type(Owner& owner) {
    if (!owner.class_name.empty() && !owner.extra["type"].truthy()) {
        owner.stated_keys &= static_cast<StatedKeys>(~key_bit("class"));
    }
}

/// Browsers reject JSON that holds NaN or Infinity, and Tiled rejects 1e999. So write a finite
/// number or null.
void make_numbers_finite(Map& map, Value& value, std::string_view name) {
    if (auto* items = value.get<Value::Array>()) {
        for (Value& item : *items) {
            make_numbers_finite(map, item, name);
        }
    } else if (auto* members = value.get<Value::Object>()) {
        for (auto& [key, member] : *members) {
            make_numbers_finite(map, member, key);
        }
    } else if (const double number = value.number().value_or(0); !std::isfinite(number)) {
        const bool is_nan = std::isnan(number);
        warn_of_phaser(map,
                       fmt::format("JSON has no {}, so {} becomes {}", is_nan ? "NaN" : "infinity",
                                   quote(name), is_nan ? "null" : "the nearest finite number"));
        value = is_nan ? Value() : Value(std::copysign(std::numeric_limits<double>::max(), number));
    }
}

/// Has a property saved with its class's defaults, and a list without the types of its items.
/// Phaser reads no project, and gives the game each value as the file has it.
void write_out(Property& property) {
    property.class_default.reset();
    for (Property& part : property.parts) {
        part.states_type = false;
        write_out(part);
    }
}

template <typename Owner>
void restate_values(Map& map, Owner& owner) {
    make_numbers_finite(map, owner.extra, {});
    if constexpr (requires { owner.properties; }) {
        for (Property& property : owner.properties) {
            write_out(property);
            make_numbers_finite(map, property.value, property.name);
            make_numbers_finite(map, property.extra, property.name);
        }
    }
}

void restate_objects(Map& map, std::vector<MapObject>& objects) {
    for (MapObject& object : objects) {
        class_to_type(object);
        restate_values(map, object);
        restate_values(map, object.text);
    }
}

void restate_tileset_data(Map& map, Tileset& tileset) {
    if (tileset.collision_grid) {
        restate_values(map, *tileset.collision_grid);
    }
    if (tileset.transformations) {
        restate_values(map, *tileset.transformations);
    }
    restate_values(map, tileset);
    for (Tile& tile : tileset.tiles) {
        class_to_type(tile);
        restate_objects(map, tile.collision.objects);
        restate_values(map, tile.collision);
        restate_values(map, tile);
        for (TileFrame& frame : tile.animation) {
            restate_values(map, frame);
        }
    }
    for (WangColor& terrain : tileset.old_terrains) {
        restate_values(map, terrain);
    }
    for (WangSet& set : tileset.wang_sets) {
        restate_values(map, set);
        for (WangColor& color : set.colors) {
            restate_values(map, color);
        }
    }
}

}  // namespace

void restate_data_for_phaser(Map& map) {
    detach_drawn_sheets(map);
    restate_values(map, map);
    restate_values(map, map.editor_settings);
    for (Tileset& tileset : map.tilesets) {
        restate_tileset_data(map, tileset);
    }
    for_each_layer(map.layers, [&](Layer& layer) {
        restate_values(map, layer);
        restate_objects(map, layer.objects);
    });
}

void share_tileset_data(Map& map) {
    Properties properties;
    Value extra;
    std::vector<WangColor> terrains;
    std::string class_name;
    std::optional<TilesetGrid> grid;
    std::optional<TileTransformations> transformations;
    const auto add = [&](const Property& property) {
        const Value* known = find_property(properties, property.name);
        if (known == nullptr) {
            properties.push_back(property);
        }
        return known == nullptr || *known == property.value;
    };
    for (const Tileset& tileset : map.tilesets) {
        if (!tileset.missing_source.empty()) {
            continue;
        }
        // If two tilesets disagree on a property, the later one's is renamed "tileset/property".
        const auto add_apart = [&](Property property) {
            property.name = fmt::format("{}/{}", label_of(tileset), property.name);
            if (std::find(properties.begin(), properties.end(), property) == properties.end()) {
                properties.push_back(std::move(property));
            }
        };
        // Paths are rewritten for one folder, so that they can be compared.
        for (const Property& property : rebased(tileset.properties, {map.file.parent_path()})) {
            if (!add(property)) {
                add_apart(property);
            }
        }
        for (const auto& [key, value] : tileset.extra.members()) {
            if (extra.find(key) == nullptr) {
                extra.set(key, value);
            } else if (extra[key] != value && !serves_only_tiled(key) && key != "backgroundcolor") {
                add_apart({key, value});
            }
        }
        if (class_name.empty()) {
            class_name = tileset.class_name;
        } else if (!tileset.class_name.empty() && tileset.class_name != class_name) {
            add_apart({"class", tileset.class_name});
        }
        terrains = terrains.empty() ? tileset.old_terrains : terrains;
        grid = grid ? grid : tileset.collision_grid;
        transformations = transformations ? transformations : tileset.transformations;
    }
    for (Tileset& tileset : map.tilesets) {
        tileset.properties = properties;
        tileset.extra = extra;
        tileset.old_terrains = terrains;
        tileset.class_name = class_name;
        tileset.collision_grid = grid;
        tileset.transformations = transformations;
    }
}

}  // namespace tilereel
