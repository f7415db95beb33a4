#include "mapgen/tile_uses.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "mapgen/state/js_number.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

constexpr const char* another_seed = "try another seed";

bool is_picked(const Picks& picks, TileId tile) {
    return std::ranges::count(picks, tile, &Pick::tile) > 0;
}

TileUse never(std::string why, std::string remedy) {
    return {false, std::move(why), std::move(remedy)};
}

TileUse variation_use(const std::string& of, double percent) {
    const std::string what = "it is a variation of " + of;
    const char* remedy = "raise variableTilesPercentage";
    return percent == 0 ? never(what + ", and variableTilesPercentage is 0", remedy)
                        : TileUse{true, what + ", and too few cells got one", remedy};
}

TileUse path_use(StateRole role, const generator::Settings& settings) {
    if (role == StateRole::path && settings.ground_as_path) {
        return never("it is the path tile, and paths are painted with the ground",
                     "turn off applyGroundAsPathTilePostProcess");
    }
    if (role == StateRole::path) {
        return {true, "it is the path tile, and no path is painted with it",
                "give the map an entrance, or an element an anchor"};
    }
    return {true, "it is a piece of the paths' edge that is not drawn",
            settings.path_edges.ring ? "a path must have that side or corner"
                                     : "turn on applySurroundingPathTiles"};
}

std::size_t count_border_corners(const std::vector<StateTileset>& all) {
    std::size_t count = 0;
    for (const StateTileset& tileset : all) {
        count += tileset.roles[StateRole::border_corners].size();
    }
    return count;
}

TileUse role_use(const RoleKind& kind, const std::vector<StateTileset>& all,
                 const generator::Settings& settings) {
    if (kind.role == StateRole::border_corners && settings.border &&
        count_border_corners(all) < 4) {
        return never("it is a corner of the border, and another corner has no tile",
                     "pick all four");
    }
    switch (kind.role) {
        case StateRole::ground:
        case StateRole::grounds:
            return settings.remove_ground
                       ? TileUse{true, "it is a ground tile, and the ground layer is left out",
                                 "turn off removeGroundLayer"}
                       : TileUse{true, "it is a ground tile, and another was picked", another_seed};
        case StateRole::ground_variations:
            return variation_use("the ground", settings.variation_percent);
        case StateRole::path:
        case StateRole::ring:
        case StateRole::concave_corners: return path_use(kind.role, settings);
        case StateRole::plain_border:
        case StateRole::border_sides:
        case StateRole::border_corners:
            return settings.border
                       ? TileUse{true, "it is a piece of the border that is not drawn",
                                 "corners need all four picked, and a side must be picked once"}
                       : never("it is a piece of the border, and the map has none",
                               "turn on blockMapBorder");
        default:
            return never(fmt::format("it is among {}, which Tilereel does not paint", kind.key),
                         "give the tile another role, or put it in an element");
    }
}

TileUse spot_use(const StateSpot& spot, StateRole role, const generator::Settings& settings) {
    const std::string name = "spot " + quote(spot.node.value()["name"].text());
    const auto own = std::ranges::find(settings.spots, spot.key, &generator::SpotSettings::key);
    if (own == settings.spots.end()) {
        return never("it belongs to a spot that has no name", "name the spot");
    }
    if (own->placing.quantity == 0) {
        return never("it belongs to " + name + ", whose quantity is 0", "raise that quantity");
    }
    return role == StateRole::fill_variations
               ? variation_use(name, own->variation_percent)
               : TileUse{true, "it is a piece of " + name + " that is not drawn",
                         "its edge or walls must be on, and its shape must need that piece"};
}

bool is_entered(const std::string& room, const std::vector<StateTileset>& all) {
    return std::ranges::any_of(all, [&](const StateTileset& tileset) {
        return std::ranges::any_of(tileset.elements, [&](const StateElement& element) {
            return element.node.value()["interior"]["room"].text() == room;
        });
    });
}

TileUse element_use(const StateElement& element, const StateElement::Part& part,
                    const std::vector<StateTileset>& all) {
    const std::string name = quote(element.name);
    if (std::ranges::count(split(part.type, '-'), "path") > 0) {
        return never(
            "it only marks where a path leads to " + name + ", and the path is painted there",
            "animate the path tile, or put this tile on another layer");
    }
    const Value& quantity = element.node.value()["quantity"];
    const bool is_stairs = !element.rooms.empty() && element.name.starts_with("stairs-");
    if (!quantity.is_null() && to_coord(js_number(quantity)) <= 0 && !is_stairs) {
        return never("it is part of " + name + ", whose quantity is 0", "raise that quantity");
    }
    const bool is_reached =
        element.rooms.empty() || std::ranges::any_of(element.rooms, [&](const std::string& room) {
            return is_entered(room, all);
        });
    return {is_reached, "it is part of " + name + ", which stands in no room that is made",
            is_stairs ? "give an interior with its room more floors"
                      : "give a placed element an interior with its room"};
}

}  // namespace

std::vector<TileUse> uses_of(TileId tile, const StateTileset& tileset,
                             const std::vector<StateTileset>& all,
                             const generator::Settings& settings) {
    std::vector<TileUse> uses;
    const auto add = [&](TileUse use) {
        if (std::ranges::count(uses, use.why_not, &TileUse::why_not) == 0) {
            uses.push_back(std::move(use));
        }
    };
    for (const RoleKind& kind : tileset_roles) {
        if (is_picked(tileset.roles[kind.role], tile)) {
            add(role_use(kind, all, settings));
        }
    }
    for (const StateSpot& spot : tileset.spots) {
        for (const RoleKind& kind : spot_roles) {
            if (is_picked(spot.roles[kind.role], tile)) {
                add(spot_use(spot, kind.role, settings));
            }
        }
    }
    for (const StateRoom& room : tileset.rooms) {
        if (room.roles.has(tile)) {
            const bool entered = is_entered(room.name, all);
            add({entered, "it has a role in room " + quote(room.name) + " that no map needs",
                 entered ? "give it another role there"
                         : "give an element an interior with that room"});
        }
    }
    const Coord columns = std::max<Coord>(1, tileset.grid.width);
    for (const StateElement& element : tileset.elements) {
        for (const StateElement::Part& part : element.layers) {
            if (std::ranges::count(part.tiles, Point{tile % columns, tile / columns}) > 0) {
                add(element_use(element, part, all));
            }
        }
    }
    return uses;
}

}  // namespace tilereel
