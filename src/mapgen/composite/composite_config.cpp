#include "io/files/paths.hpp"
#include "io/json/json_writer.hpp"
#include "mapgen/composite/composite_parts.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

Value spot_config(const StateSpot& spot) {
    const Value& stated = spot.node.value();
    Value config = Value::Object{{"layerName", spot.key}, {"tilesKey", spot.key}};
    const Value defaults = spot_defaults();
    for (const auto& [key, otherwise] : defaults.members()) {
        config.set(key, stated[key].is_null() ? otherwise : stated[key]);
    }
    const bool walls = config["borderInnerWalls"].truthy() || config["borderOuterWalls"].truthy();
    if (walls) {
        config.set("splitBordersInLayers", true);
    }
    if (walls && !config["borderInnerWalls"].truthy()) {
        config.set("borderInnerWalls", true);
    }
    const Roles& roles = spot.roles;
    config.set("applyCornersTiles", walls || !roles[StateRole::ring].empty() ||
                                        !roles[StateRole::concave_corners].empty() ||
                                        !roles[StateRole::border_sides].empty() ||
                                        !roles[StateRole::border_corners].empty());
    if (!roles[StateRole::fill].empty()) {
        config.set("spotTile", 0);
    }
    return config;
}

void add_role_gids(Value& options, const Roles& roles, TileId first_gid) {
    for (const RoleKind& kind : tileset_roles) {
        for (const Pick& pick : roles[kind.role]) {
            Value& role = member_of(options, kind.key);
            if (kind.shape == RoleShape::list) {
                role.push_back(first_gid + pick.tile);
            } else if (kind.shape == RoleShape::by_position) {
                append_members(role, Value::Object{{pick.position, first_gid + pick.tile}});
            } else if (role.is_null()) {
                role = first_gid + pick.tile;
            }
        }
    }
}

/// Makes each entry's `mapName` a distinct file name. Each entry becomes a map, and two sheets may
/// have the same name.
void tell_names_apart(Value::Array& information) {
    std::set<std::string> taken;
    for (Value& entry : information) {
        const std::string wanted = safe_file_name(entry["mapName"].text());
        std::string name = wanted;
        for (int number = 2; !taken.insert(ascii_lower(name)).second; ++number) {
            name = wanted + "-" + std::to_string(number);
        }
        entry.set("mapName", name);
    }
}

/// The default settings of interiors. A room is as small as it can be, whatever the town's size,
/// and its furniture stands along the walls.
Value room_defaults() {
    return Value::Object{{"mapSize", Value::Object{{"mapWidth", 0}, {"mapHeight", 0}}},
                         {"blockMapBorder", true},
                         {"freeSpaceTilesQuantity", 1},
                         {"freeTilesMultiplier", 1},
                         {"freeSpaceMultiplier", 1},
                         {"minimumDistanceFromBorders", 1},
                         {"minimumElementsFreeSpaceAround", 0},
                         {"placeElementsCloserToBorders", true},
                         {"generateElementsPath", false},
                         {"pathSize", 1},
                         {"applySurroundingPathTiles", false}};
}

}  // namespace

Value spot_defaults() {
    return Value::Object{{"width", 5},
                         {"height", 5},
                         {"quantity", 1},
                         {"freeSpaceAround", 1},
                         {"walkable", false},
                         {"isElement", true},
                         {"allowPathsInFreeSpace", false},
                         {"variableTilesPercentage", 0},
                         {"markPercentage", 100},
                         {"applyCornersTiles", false},
                         {"splitBordersInLayers", false},
                         {"placeRandomPath", false},
                         {"depth", true},
                         {"mapCentered", 0},
                         {"borderOuterWalls", false},
                         {"borderInnerWalls", false},
                         {"borderOuterWallsIncreaseLayerSize", 4}};
}

Value composite_config(const std::vector<const StateTileset*>& tilesets, const Composite& composite,
                       const Value& state) {
    const Map& map = composite.map;
    Value chosen;
    Value::Array information;
    Value options = Value::Object{};
    Value spots = Value::Object{};
    for (const StateTileset* tileset : tilesets) {
        Fields fields(tileset->node);
        for (const char* key : {"generatorType", "associationsProperties"}) {
            if (fields.any(key).truthy() && chosen.find(key) == nullptr) {
                chosen.set(key, fields.any(key));
            }
        }
        add_role_gids(options, tileset->roles, map.tilesets[information.size()].first_gid);
        information.emplace_back(
            Value::Object{{"mapName", fields.text("mapName", "tileset-elements")},
                          {"mapTitle", fields.text("mapTitle", "Tileset Elements")}});
        for (const StateSpot& spot : tileset->spots) {
            if (!spot.key.empty()) {
                spots.set(spot.key, spot_config(spot));
            }
        }
    }
    if (chosen["generatorType"].text().starts_with("multiple")) {
        tell_names_apart(information);
    }
    if (!composite.rooms.empty()) {
        Value own = chosen["associationsProperties"].members();
        append_members(own, room_defaults());
        chosen.set("associationsProperties", std::move(own));
    }
    append_members(chosen, Value::Object{{"generatorType", "elements-composite-loader"},
                                         {"compositeElementsFile", to_utf8(map.file)},
                                         {"mapsInformation", std::move(information)},
                                         {"tileOptions", std::move(options)},
                                         {"groundSpots", std::move(spots)},
                                         {"generatedFolder", "generated"}});
    if (const Value* saved = state.find("savedWizardConfig")) {
        chosen.set("savedWizardConfig", *saved);
    }
    return chosen;
}

}  // namespace tilereel
