#include "mapgen/composite/composite_parts.hpp"
#include "mapgen/roles.hpp"

namespace tilereel {
namespace {

using Kind = TileRole::Kind;

/// Collects a tileset's tile entries, in the order in which they are first used.
class Entries {
public:
    Tile& operator[](TileId id) {
        const auto [known, added] = indexes_.try_emplace(id, tiles.size());
        return added ? tiles.emplace_back(Tile{.id = id}) : tiles[known->second];
    }
    void add_role(TileId id, const TileRole& role) {
        (*this)[id].properties.push_back({std::string(role_property), key_of(role), "string"});
    }

    /// Adds a role for each pick at a known position. Kinds other than a ring take only the four
    /// corners.
    void add_pieces(const Picks& picks, Kind kind, const std::string& spot = {}) {
        for (const Pick& pick : picks) {
            const RingPiece* piece = find_ring_piece(pick.position);
            if (piece != nullptr && (kind == Kind::ring || !piece->corner_wang_id.empty())) {
                add_role(pick.tile, {kind, piece->place, spot});
            }
        }
    }

    std::vector<Tile> tiles;

private:
    std::map<TileId, std::size_t> indexes_;
};

const Pick* pick_at(const Picks& picks, std::string_view position) {
    const RingPiece* piece = find_ring_piece(position);
    const auto found = std::ranges::find_if(picks, [&](const Pick& pick) {
        return pick.position == position ||
               (piece != nullptr && find_ring_piece(pick.position) == piece);
    });
    return found == picks.end() ? nullptr : &*found;
}

void add_tileset_roles(Entries& entries, const Roles& roles) {
    for (const auto& [role, kind] :
         {std::pair{StateRole::ground, Kind::ground}, std::pair{StateRole::grounds, Kind::ground},
          std::pair{StateRole::path, Kind::path}}) {
        for (const Pick& pick : roles[role]) {
            entries.add_role(pick.tile, {kind});
        }
    }
    entries.add_pieces(roles[StateRole::ring], Kind::ring);
    entries.add_pieces(roles[StateRole::concave_corners], Kind::concave_corner);
    for (const Pick& pick : roles[StateRole::border_sides]) {
        for (const BorderSide& side : sides_of_border) {
            if (side.name == pick.position) {
                entries.add_role(pick.tile, {Kind::border, side.place});
            }
        }
    }
    entries.add_pieces(roles[StateRole::border_corners], Kind::border);
    entries.add_pieces(roles[StateRole::inner_border_corners], Kind::inner_border_corner);
}

void add_spot_roles(Entries& entries, const StateSpot& spot) {
    const Roles& roles = spot.roles;
    for (const Pick& fill : roles[StateRole::fill]) {
        entries[fill.tile].properties.push_back({"groundSpots", spot.key, "string"});
        entries.add_role(fill.tile, {Kind::ring, RingPlace::middle_center, spot.key});
        for (const RingPiece& piece : ring_pieces) {
            if (!piece.corner_wang_id.empty() && spot.node.value()["corners"].members().empty()) {
                entries.add_role(fill.tile, {Kind::concave_corner, piece.place, spot.key});
            }
        }
    }
    entries.add_pieces(roles[StateRole::ring], Kind::ring, spot.key);
    entries.add_pieces(roles[StateRole::concave_corners], Kind::concave_corner, spot.key);

    // A spot's border tiles are used wherever its ring has no pick.
    const auto fall_back = [&](const Pick* pick, RingPlace place) {
        const std::string_view name = ring_pieces.at(static_cast<std::size_t>(place)).name;
        if (pick != nullptr && pick_at(roles[StateRole::ring], name) == nullptr) {
            entries.add_role(pick->tile, {Kind::ring, place, spot.key});
        }
    };
    for (const BorderSide& side : sides_of_border) {
        fall_back(pick_at(roles[StateRole::border_sides], side.name), side.place);
    }
    for (const RingPiece& piece : ring_pieces) {
        if (!piece.corner_wang_id.empty()) {
            fall_back(pick_at(roles[StateRole::border_corners], piece.name), piece.place);
        }
    }
}

void add_wang_set(Tileset& tileset, const std::string& name, TileId tile, const Picks& ring,
                  const Picks& corners) {
    WangSet set{name, tile, {{.name = name, .color = Color{255, 0, 0, 255}, .tile = tile}}};
    for (const Picks* picks : {&ring, &corners}) {
        for (const Pick& pick : *picks) {
            const RingPiece* piece = find_ring_piece(pick.position);
            if (piece != nullptr && (picks == &ring || !piece->corner_wang_id.empty())) {
                set.tiles.push_back(
                    {pick.tile,
                     wang_colors(picks == &ring ? piece->wang_id : piece->corner_wang_id)});
            }
        }
    }
    if (!set.tiles.empty()) {
        tileset.wang_sets.push_back(std::move(set));
    }
}

void add_spot_wang_sets(Tileset& tileset, const StateSpot& spot) {
    const Roles& roles = spot.roles;
    const TileId fill = roles[StateRole::fill].empty() ? -1 : roles[StateRole::fill][0].tile;
    Picks ring = roles[StateRole::ring];
    if (fill >= 0 && pick_at(ring, "0,0") == nullptr) {
        ring.push_back({"0,0", fill});
    }
    add_wang_set(tileset, spot.key, fill, ring, roles[StateRole::concave_corners]);
    add_wang_set(tileset, spot.key + "-inner-walls", fill, roles[StateRole::inner_walls],
                 roles[StateRole::inner_wall_corners]);
    add_wang_set(tileset, spot.key + "-outer-walls", fill, roles[StateRole::outer_walls],
                 roles[StateRole::outer_wall_corners]);
}

/// Adds the wang set of the border's walls. The editor names each pick by how it looks on the map,
/// so positions are translated to the wang set's.
void add_border_wang_set(Tileset& tileset, const Picks& walls) {
    const std::map<std::string_view, std::string> ring_moves{
        {"-1,-1", "0,1"}, {"-1,0", "0,0"}, {"-1,1", "0,-1"}, {"0,0", "-1,0"},
        {"1,-1", "1,1"},  {"1,0", "1,0"},  {"1,1", "1,-1"}};
    Picks ring;
    Picks corners;
    for (const Pick& pick : walls) {
        if (const auto moved = ring_moves.find(pick.position); moved != ring_moves.end()) {
            ring.push_back({moved->second, pick.tile});
        } else if (pick.position == "0,-1" || pick.position == "0,1") {
            corners.push_back({pick.position == "0,-1" ? "top-right" : "top-left", pick.tile});
        }
    }
    const Pick* top = pick_at(walls, "-1,0");
    add_wang_set(tileset, "map-border-inner-walls", top != nullptr ? top->tile : -1, ring, corners);
}

}  // namespace

Tileset composite_tileset(const StateTileset& source,
                          const std::vector<StateAnimation>& animations) {
    Tileset tileset{.sheet = *source.sheet,
                    .tile_size = source.tile_size,
                    .margin = source.margin,
                    .spacing = source.spacing,
                    .declared_tile_count = source.tile_count,
                    .declared_columns = source.grid.width};
    Entries entries;
    add_tileset_roles(entries, source.roles);
    for (const StateSpot& spot : source.spots) {
        if (!spot.key.empty()) {
            add_spot_roles(entries, spot);
            add_spot_wang_sets(tileset, spot);
        }
    }
    add_border_wang_set(tileset, source.roles[StateRole::border_walls]);
    for (const StateAnimation& animation : animations) {
        if (animation.dropped.empty()) {
            entries[animation.base.value_or(0)].animation = animation.frames;
        }
    }
    tileset.tiles = std::move(entries.tiles);
    return tileset;
}

}  // namespace tilereel
