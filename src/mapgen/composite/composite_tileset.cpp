#include "mapgen/composite/composite_parts.hpp"
#include "mapgen/state/ring.hpp"

namespace tilereel {
namespace {

/// Tile entries in order of first mention.
class Entries {
public:
    Tile& operator[](TileId id) {
        const auto [known, added] = indexes_.try_emplace(id, tiles.size());
        return added ? tiles.emplace_back(Tile{.id = id}) : tiles[known->second];
    }
    void add_key(TileId id, const std::string& value) {
        (*this)[id].properties.push_back({"key", value, "string"});
    }
    /// Picks at unknown positions yield nothing.
    void add_pieces(const Picks& picks, const std::string& prefix, bool corners_only) {
        for (const Pick& pick : picks) {
            const RingPiece* piece = find_ring_piece(pick.position);
            if (piece != nullptr && (!corners_only || !piece->corner_wang_id.empty())) {
                add_key(pick.tile, prefix + std::string(piece->name));
            }
        }
    }

    std::vector<Tile> tiles;

private:
    std::map<TileId, std::size_t> indexes_;
};

const Pick* pick_at(const Picks& picks, std::string_view position) {
    const RingPiece* piece = find_ring_piece(position);
    const auto found = std::find_if(picks.begin(), picks.end(), [&](const Pick& pick) {
        return pick.position == position ||
               (piece != nullptr && find_ring_piece(pick.position) == piece);
    });
    return found == picks.end() ? nullptr : &*found;
}

void add_tileset_roles(Entries& entries, const Roles& roles) {
    for (const auto& [role, key] :
         {std::pair{"groundTile", "groundTile"}, std::pair{"groundTiles", "groundTile"},
          std::pair{"pathTile", "pathTile"}}) {
        for (const Pick& pick : roles[role]) {
            entries.add_key(pick.tile, key);
        }
    }
    entries.add_pieces(roles["surroundingTiles"], "", false);
    entries.add_pieces(roles["corners"], "corner-", true);
    for (const Pick& pick : roles["bordersTiles"]) {
        if (std::any_of(ring_sides.begin(), ring_sides.end(),
                        [&](const auto& side) { return side[0] == pick.position; })) {
            entries.add_key(pick.tile, "border-" + pick.position);
        }
    }
    entries.add_pieces(roles["borderCornersTiles"], "border-", true);
    entries.add_pieces(roles["borderInnerCornersTiles"], "border-inner-corner-", true);
}

void add_spot_roles(Entries& entries, const StateSpot& spot) {
    const std::string prefix = spot.key + "-";
    const Roles& roles = spot.roles;
    for (const Pick& fill : roles["spotTile"]) {
        entries[fill.tile].properties.push_back({"groundSpots", spot.key, "string"});
        entries.add_key(fill.tile, prefix + "middle-center");
        for (const RingPiece& piece : ring_pieces) {
            if (!piece.corner_wang_id.empty() && spot.node.value()["corners"].members().empty()) {
                entries.add_key(fill.tile, prefix + "corner-" + std::string(piece.name));
            }
        }
    }
    entries.add_pieces(roles["surroundingTiles"], prefix, false);
    entries.add_pieces(roles["corners"], prefix + "corner-", true);
    Picks fallbacks;
    for (const auto& [side, name] : ring_sides) {
        if (const Pick* pick = pick_at(roles["bordersTiles"], side)) {
            fallbacks.push_back({std::string(name), pick->tile});
        }
    }
    for (const RingPiece& piece : ring_pieces) {
        const Pick* pick = pick_at(roles["borderCornersTiles"], piece.name);
        if (pick != nullptr && !piece.corner_wang_id.empty()) {
            fallbacks.push_back(*pick);
        }
    }
    std::erase_if(fallbacks, [&](const Pick& pick) {
        return pick_at(roles["surroundingTiles"], pick.position) != nullptr;
    });
    entries.add_pieces(fallbacks, prefix, false);
}

void add_wang_set(Tileset& tileset, const std::string& name, TileId tile, const Picks& ring,
                  const Picks& corners) {
    const Value color = Value::Object{{"name", name}, {"color", "#ff0000"}, {"probability", 1}};
    WangSet set{name, tile, {{tile, color}}, {}, Value::Object{{"type", "mixed"}}};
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
    const TileId fill = roles["spotTile"].empty() ? -1 : roles["spotTile"][0].tile;
    Picks ring = roles["surroundingTiles"];
    if (fill >= 0 && pick_at(ring, "0,0") == nullptr) {
        ring.push_back({"0,0", fill});
    }
    add_wang_set(tileset, spot.key, fill, ring, roles["corners"]);
    add_wang_set(tileset, spot.key + "-inner-walls", fill, roles["innerWallsTiles"],
                 roles["innerWallsCornerTiles"]);
    add_wang_set(tileset, spot.key + "-outer-walls", fill, roles["outerWallsTiles"],
                 roles["outerWallsCornerTiles"]);
}

/// The editor shows these picks as they look on the map; the wang set has them by other names.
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
    Tileset tileset{
        .sheet = *source.sheet,
        .tile_size = source.tile_size,
        .margin = source.margin,
        .spacing = source.spacing,
        .extra = Value::Object{{"columns", source.grid.width}, {"tilecount", source.tile_count}}};
    Entries entries;
    add_tileset_roles(entries, source.roles);
    for (const StateSpot& spot : source.spots) {
        if (!spot.key.empty()) {
            add_spot_roles(entries, spot);
            add_spot_wang_sets(tileset, spot);
        }
    }
    add_border_wang_set(tileset, source.roles["mapBorderWallsTiles"]);
    for (const StateAnimation& animation : animations) {
        if (animation.dropped.empty()) {
            entries[animation.base.value_or(0)].animation = animation.frames;
        }
    }
    tileset.tiles = std::move(entries.tiles);
    return tileset;
}

}  // namespace tilereel
