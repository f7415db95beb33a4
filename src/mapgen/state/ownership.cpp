#include "mapgen/state/ownership.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <tuple>
#include <utility>

#include "mapgen/roles.hpp"
#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

std::string label_of(const RoleKind& kind, const std::string& position) {
    return std::string(kind.key) + (position.empty() ? "" : " " + quote(position));
}

/// The place that a warning about a role points to: its value in the tileset, or the tileset itself
/// if a global option gave it.
Node claim_of(const StateTileset& tileset, const RoleKind& kind) {
    const Value* claim = tileset.node.value()["tileOptions"].find(kind.key);
    return claim != nullptr ? tileset.node.child(*claim) : tileset.node;
}

void warn_of_loss(const StateTileset& loser, const StateTileset& owner, const RoleKind& kind,
                  const std::string& position, WarningList& warnings) {
    const bool variations = kind.role == StateRole::ground_variations;
    warnings.add(
        claim_of(loser, kind), "lost-role",
        fmt::format("{} of {} is {}, since {} has that role", label_of(kind, position),
                    quote(loser.filename), variations ? "left out of the composite" : "not used",
                    quote(owner.filename)),
        variations ? "build uses both lists, and merge joins them"
                   : "give the role to one sheet only");
}

/// The tileset that a global option names, or null.
StateTileset* named_tileset(std::vector<StateTileset>& tilesets, const Value& option,
                            const Node& root) {
    const Value::Array& all = root.value()["tilesets"].items();
    const std::optional<TileId> index = role_id(option["tilesetIndex"]);
    for (StateTileset& tileset : tilesets) {
        if (option["tilesetKey"].truthy() ? option["tilesetKey"].text() == tileset.filename
                                          : index == &tileset.node.value() - all.data()) {
            return &tileset;
        }
    }
    return nullptr;
}

void add_global(std::vector<StateTileset>& tilesets, const RoleKind& kind,
                const std::string& position, const Node& option, const Node& root,
                WarningList& warnings) {
    StateTileset* tileset = named_tileset(tilesets, option.value(), root);
    if (tileset == nullptr) {
        const bool falls_back = kind.shape == RoleShape::list && !tilesets.empty();
        warnings.add(option, "bad-role",
                     fmt::format("a global option names no known tileset, so it {}",
                                 falls_back ? "goes to the first" : "is ignored"));
        if (!falls_back) {
            return;
        }
        tileset = tilesets.data();
    }
    const std::optional<Node> index = Fields(option).find("flatIndex");
    const std::optional<TileId> id = index ? role_tile(*index, *tileset, warnings) : std::nullopt;
    Picks& picks = tileset->roles.by_role[kind.role];
    const auto is_there = [&](const Pick& pick) { return pick.position == position; };
    const auto rival = std::ranges::find_if(picks, is_there);
    if (id && (kind.shape == RoleShape::list || rival == picks.end())) {
        picks.push_back({position, *id});
    } else if (id && rival->tile != *id) {
        tileset->lost_roles.by_role[kind.role].push_back({position, *id});
        warnings.add(option, "lost-role",
                     fmt::format("the global option for {} is not used, since {} has its own",
                                 label_of(kind, position), quote(tileset->filename)),
                     "remove one of the two");
    }
}

/// Warns of each role that a global option or a `borderTile` gave to a second tileset. The
/// composite marks both tiles, and the generator paints with the last.
void warn_of_doubles(const std::vector<StateTileset>& tilesets, WarningList& warnings) {
    for (const RoleKind& kind : tileset_roles) {
        if (kind.shape != RoleShape::by_position && kind.role != StateRole::path) {
            continue;
        }
        std::map<std::tuple<Coord, Coord, std::string_view>, const StateTileset*> painters;
        for (const StateTileset& tileset : std::views::reverse(tilesets)) {
            for (const Pick& pick : tileset.roles[kind.role]) {
                const RingPiece* piece = find_ring_piece(pick.position);
                const std::tuple slot(
                    tileset.tile_size.width, tileset.tile_size.height,
                    piece != nullptr ? piece->name : std::string_view(pick.position));
                const StateTileset* painter = painters.try_emplace(slot, &tileset).first->second;
                if (painter != &tileset) {
                    warn_of_loss(tileset, *painter, kind, pick.position, warnings);
                }
            }
        }
    }
}

/// Gives all four sides of the border the `borderTile`, if none of them has a tile.
void spread_plain_border(Roles& roles) {
    if (!roles[StateRole::plain_border].empty() && roles[StateRole::border_sides].empty()) {
        for (const BorderSide& side : sides_of_border) {
            roles.by_role[StateRole::border_sides].push_back(
                {std::string(side.name), roles[StateRole::plain_border][0].tile});
        }
    }
}

bool is_shared(const RoleKind& kind, SharedLists shared) {
    return shared == SharedLists::all
               ? kind.shape == RoleShape::list
               : shared == SharedLists::variations && kind.role == StateRole::ground_variations;
}

}  // namespace

void settle_ownership(std::vector<StateTileset>& tilesets, SharedLists shared,
                      WarningList& warnings) {
    std::map<std::pair<StateRole, std::string>, const StateTileset*> owners;
    for (StateTileset& tileset : tilesets) {
        for (const RoleKind& kind : tileset_roles) {
            const auto picks = tileset.roles.by_role.find(kind.role);
            if (picks == tileset.roles.by_role.end() || is_shared(kind, shared)) {
                continue;
            }
            for (const Pick& pick : std::exchange(picks->second, {})) {
                const StateTileset* owner =
                    owners.try_emplace({kind.role, pick.position}, &tileset).first->second;
                if (owner == &tileset) {
                    picks->second.push_back(pick);
                    continue;
                }
                Picks& lost = tileset.lost_roles.by_role[kind.role];
                if (lost.empty() || kind.shape != RoleShape::list) {
                    warn_of_loss(tileset, *owner, kind, pick.position, warnings);
                }
                lost.push_back(pick);
            }
        }
    }
}

void complete_roles(std::vector<StateTileset>& tilesets, const Node& root, WarningList& warnings) {
    if (const std::optional<Node> globals = Fields(root).find("globalTileOptions")) {
        Fields options(*globals);
        for (const RoleKind& kind : tileset_roles) {
            for (const auto& [position, option] : role_values(options, kind)) {
                add_global(tilesets, kind, position, option, root, warnings);
            }
        }
    }
    for (StateTileset& tileset : tilesets) {
        spread_plain_border(tileset.roles);
        for (StateRoom& room : tileset.rooms) {
            spread_plain_border(room.roles);
        }
    }
    warn_of_doubles(tilesets, warnings);
}

}  // namespace tilereel
