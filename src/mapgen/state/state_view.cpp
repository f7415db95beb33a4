#include "mapgen/state/state_view.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

constexpr std::size_t listed_roles = 9;
constexpr TileId most_tiles = TileId{1} << 28;

Roles read_roles(const Node& node, std::span<const RoleKind> kinds, const StateTileset& tileset,
                 WarningList& warnings) {
    Fields owner(node);
    Roles roles;
    for (const RoleKind& kind : kinds) {
        for (const auto& [position, value] : role_values(owner, kind)) {
            if (const std::optional<TileId> id = role_tile(value, tileset, warnings)) {
                roles.by_role[kind.role].push_back({position, *id});
            }
        }
    }
    return roles;
}

StateElement read_element(const Node& node, const StateTileset& tileset, WarningList& warnings) {
    Fields fields(node);
    StateElement element{node, fields.text("name"), {}, {}, fields.texts("rooms")};
    for (const Node& layer : fields.items("layers")) {
        Fields part(layer);
        element.layers.push_back({part.text("type", "below-player"), {}});
        for (const Node& pair : part.items("tiles")) {
            const std::vector<Node> numbers = pair.items();
            if (numbers.size() != 2) {
                pair.expected("a row and a column");
            }
            const Point at{numbers[1].integer(), numbers[0].integer()};
            if (at.x >= 0 && at.y >= 0 && at.x < tileset.grid.width &&
                at.y * tileset.grid.width + at.x < tileset.tile_count) {
                element.layers.back().tiles.push_back(at);
                element.box = unite(element.box, rect_at(at, {1, 1}));
            } else {
                warnings.add(
                    pair, "bad-element-tile",
                    fmt::format("a tile of element {} is dropped: it is outside the {} of {}",
                                quote(element.name), counted(tileset.grid.width, "column"),
                                quote(tileset.filename)));
            }
        }
    }
    return element;
}

StateTileset read_tileset(const Node& node, const Sheet& sheet, WarningList& warnings) {
    Fields fields(node);
    StateTileset tileset{node, &sheet, fields.text("filename", sheet.path)};
    tileset.tile_size = {fields.require("tileWidth").integer(1, limits::tile_side),
                         fields.require("tileHeight").integer(1, limits::tile_side)};
    tileset.margin = fields.integer("margin", 0, 0, limits::tile_side);
    tileset.spacing = fields.integer("spacing", 0, 0, limits::tile_side);
    tileset.grid = {fields.integer("tilesetColumns", 0, 0, most_tiles),
                    fields.integer("tileRows", 0, 0, most_tiles)};
    tileset.tile_count = fields.integer("tileCount", 0, 0, most_tiles);
    if (tileset.tile_count == 0) {
        const Size grid = tileset.grid_of_image();
        tileset.tile_count = std::min(most_tiles, grid.width * grid.height);
    }
    if (const std::optional<Node> options = fields.find("tileOptions")) {
        tileset.roles = read_roles(*options, tileset_roles, tileset, warnings);
    }
    for (const Node& spot : fields.items("spots")) {
        std::string key = Fields(spot).text("name");
        std::replace(key.begin(), key.end(), '-', '_');
        tileset.spots.push_back(
            {spot, std::move(key), read_roles(spot, spot_roles, tileset, warnings)});
    }
    for (const Node& room : fields.items("rooms")) {
        Fields keys(room);
        const std::optional<Node> options = keys.find("tileOptions");
        tileset.rooms.push_back(
            {room, keys.text("name"),
             options ? read_roles(*options, tileset_roles, tileset, warnings) : Roles{}});
    }
    for (const Node& element : fields.items("elements")) {
        tileset.elements.push_back(read_element(element, tileset, warnings));
    }
    return tileset;
}

}  // namespace

std::vector<std::pair<std::string, Node>> role_values(Fields& owner, const RoleKind& kind) {
    std::vector<std::pair<std::string, Node>> values;
    const std::optional<Node> role = owner.find(kind.key);
    if (role && kind.shape == RoleShape::single) {
        values.emplace_back("", *role);
    } else if (role && kind.shape == RoleShape::list) {
        for (const Node& item : role->items()) {
            values.emplace_back("", item);
        }
    } else if (role && role->value().truthy()) {
        for (const auto& [position, value] : role->members()) {
            values.emplace_back(position, role->child(value));
        }
    }
    std::erase_if(values, [](const auto& value) { return value.second.value().is_null(); });
    return values;
}

std::optional<TileId> role_tile(const Node& node, const StateTileset& tileset,
                                WarningList& warnings) {
    const std::optional<TileId> id = role_id(node.value());
    if (id && *id < tileset.tile_count) {
        return id;
    }
    warnings.add(
        node, "bad-role",
        fmt::format("a role is dropped: {} is not one of the {} of {}", describe(node.value()),
                    counted(tileset.tile_count, "tile"), quote(tileset.filename)),
        "pick its tile again");
    return std::nullopt;
}

const Picks& Roles::operator[](StateRole role) const {
    static const Picks none;
    const auto found = by_role.find(role);
    return found == by_role.end() ? none : found->second;
}

std::optional<TileId> tile_id(const Value& value) noexcept {
    const double number = value.number().value_or(-1);
    return number >= 0 && std::isfinite(number) && number == std::floor(number)
               ? std::optional(to_coord(number))
               : std::nullopt;
}

std::optional<TileId> role_id(const Value& value) {
    const std::optional<std::int64_t> written = parse_integer(value.text());
    return written ? tile_id(*written) : tile_id(value);
}

Size StateTileset::grid_of_image() const {
    return Tileset{.sheet = *sheet, .tile_size = tile_size, .margin = margin, .spacing = spacing}
        .grid();
}

bool StateTileset::is_empty() const {
    return elements.empty() && spots.empty() && rooms.empty() && roles.by_role.empty();
}

bool Roles::has(TileId tile) const {
    return std::ranges::any_of(by_role, [&](const auto& role) {
        return std::ranges::count(role.second, tile, &Pick::tile) > 0;
    });
}

std::vector<TileId> StateTileset::role_list() const {
    std::vector<TileId> list;
    const auto add = [&](const Roles& from, std::span<const RoleKind> kinds) {
        for (const RoleKind& kind : kinds.first(listed_roles)) {
            for (const Pick& pick : from[kind.role]) {
                list.push_back(pick.tile);
            }
        }
    };
    add(roles, tileset_roles);
    for (const StateSpot& spot : spots) {
        add(spot.roles, spot_roles);
    }
    return list;
}

std::set<TileId> StateTileset::used_tiles() const {
    const std::vector<TileId> listed = role_list();
    std::set<TileId> used(listed.begin(), listed.end());
    for (const Pick& pick : roles[StateRole::ground_variations]) {
        used.insert(pick.tile);
    }
    for (const StateSpot& spot : spots) {
        for (const Pick& pick : spot.roles[StateRole::fill_variations]) {
            used.insert(pick.tile);
        }
    }
    for (const StateRoom& room : rooms) {
        for (const auto& role : room.roles.by_role) {
            for (const Pick& pick : role.second) {
                used.insert(pick.tile);
            }
        }
    }
    for (const StateElement& element : elements) {
        for (const StateElement::Part& layer : element.layers) {
            for (const Point at : layer.tiles) {
                used.insert(at.y * grid.width + at.x);
            }
        }
    }
    return used;
}

std::vector<StateTileset> read_state_tilesets(const Node& root, const EditorState& state,
                                              WarningList& warnings) {
    const std::vector<Node> nodes = Fields(root).require("tilesets").items();
    if (nodes.size() != state.sheets.size()) {
        throw std::invalid_argument("an editor state needs one sheet for each of its tilesets");
    }
    std::vector<StateTileset> tilesets;
    tilesets.reserve(nodes.size());
    for (const Node& node : nodes) {
        tilesets.push_back(read_tileset(node, state.sheets[tilesets.size()], warnings));
    }
    return tilesets;
}

}  // namespace tilereel
