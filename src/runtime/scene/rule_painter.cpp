// Paints the groups of tilemap-editor's autotile rules.

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>

#include "runtime/scene/terrain_edits.hpp"

namespace tilereel {
namespace {

std::uint64_t number_for(int tileset, TileId tile, Flips flips) noexcept {
    return (static_cast<std::uint64_t>(tileset) + 1) << 36U |
           std::uint64_t{flip_bits(flips)} << 32U | static_cast<std::uint32_t>(tile);
}

Cell numbered_tile(std::uint64_t number) noexcept {
    return {static_cast<int>(number >> 36U) - 1, static_cast<TileId>(number & 0xFFFFFFFFU),
            flips_from_bits((number >> 32U) & 15U)};
}

/// The tiles that a rule offers when the group lies two steps away in some directions.
const std::vector<TileId>& tiles_offered(const AutotileRule& rule, Directions distant) {
    const auto fits = [&](const AutotileSubcase& subcase) {
        return directions_of(subcase.directions) == distant && !subcase.tiles.empty();
    };
    const auto found = std::ranges::find_if(rule.subcases, fits);
    return found != rule.subcases.end() ? found->tiles : rule.tiles;
}

/// The first rule of a tileset whose directions differ least from `around`. Null if it has none.
const AutotileRule* nearest_rule(const Terrains::Group& group, int tileset, Directions around) {
    const AutotileRule* nearest = nullptr;
    int fewest = 9;
    for (const auto& [key, rule] : group.rules) {
        if (const int misfits = std::popcount(key.second ^ around);
            key.first == tileset && std::pair(misfits, rule) < std::pair(fewest, nearest)) {
            nearest = rule;
            fewest = misfits;
        }
    }
    return nearest;
}

class RulePainter {
public:
    explicit RulePainter(Stroke& stroke) : stroke_(stroke), scene_(stroke.scene) {}

    void paint(std::span<const Point> cells, TerrainId terrain) {
        for (const Point cell : cells) {
            TerrainMark& mark = stroke_.marks[cell];
            if (terrain == no_terrain) {
                mark = {};
                stroke_.brush.paint(cell, std::nullopt);
                continue;
            }
            if (group_at(cell) != terrain) {
                mark = {0, terrain, stroke_.terrains.set_of(terrain), true, mark.is_waiting};
            }
            revisit(cell);
        }
        const auto has_subcases = [](const Terrains::Group& group) { return group.distant != 0; };
        const Coord reach = std::ranges::any_of(stroke_.terrains.groups, has_subcases) ? 2 : 1;
        for (const Point cell : cells) {
            for (const Point direction : wang_directions) {
                for (Coord steps = 1; steps <= reach; ++steps) {
                    revisit(cell + direction * steps);
                }
            }
        }
        for (const Point cell : stroke_.waiting) {
            TerrainMark& mark = stroke_.marks[cell];
            mark.is_waiting = false;
            give_tile(cell, mark);
        }
    }

private:
    /// The rule for a set of neighbours.
    struct Found {
        const AutotileRule* rule = nullptr;  ///< If none fits, the nearest. It may be null.
        bool fits = false;
    };
    /// A group, and a number that says which of its rules or tiles is meant.
    using Key = std::pair<TerrainId, std::uint64_t>;

    [[nodiscard]] TerrainId group_at(Point cell) {
        const TerrainMark& mark = stroke_.marks[cell];
        return mark.set >= 0 ? mark.terrain : stroke_.terrains.terrain_of(stroke_.tile(cell));
    }

    /// Has a cell get its tile anew, if it is of any group.
    void revisit(Point cell) {
        TerrainMark& mark = stroke_.marks[cell];
        if (mark.set < 0) {
            const TerrainId group = group_at(cell);
            if (group == no_terrain) {
                return;
            }
            mark = {tile_number(stroke_.tile(cell)), group, stroke_.terrains.set_of(group)};
        }
        stroke_.wait(cell, mark);
    }

    [[nodiscard]] const std::vector<Cell>& loaded_tiles() const noexcept {
        return scene_.layers[stroke_.layer].layer->cells.palette();
    }

    /// The tileset for a cell that had no tile of a group: the one with which this layer was drawn.
    [[nodiscard]] int usual_tileset(TerrainId terrain) const {
        const Terrains::Group& group = stroke_.terrains.groups[terrain];
        const std::vector<AutotileRule>& rules = group.source->rules;
        for (auto tile = loaded_tiles().begin();
             group.has_several_tilesets && tile != loaded_tiles().end(); ++tile) {
            if (stroke_.terrains.terrain_of(&*tile) == terrain &&
                std::ranges::count(rules, tile->tileset, &AutotileRule::tileset) > 0) {
                return tile->tileset;
            }
        }
        return rules.empty() ? 0 : rules[0].tileset;
    }

    /// Those of `asked` in which the cell so many steps away is of a group.
    [[nodiscard]] Directions alike(Point cell, TerrainId group, Directions asked, Coord steps) {
        Directions found = 0;
        for (; asked != 0; asked &= asked - 1) {
            const int direction = std::countr_zero(asked);
            const bool is_alike = group_at(cell + wang_directions[direction] * steps) == group;
            found |= (is_alike ? 1U : 0U) << direction;
        }
        return found;
    }

    /// The rule for a marked cell with the neighbours `around`. If none fits, it warns.
    Found rule_for(const TerrainMark& mark, Directions around) {
        const auto [known, added] =
            rules_.try_emplace({mark.terrain, mark.shape >> 36U << 8U | around});
        if (!added) {
            return known->second;
        }
        const Terrains::Group& group = stroke_.terrains.groups[mark.terrain];
        const int tileset =
            mark.shape == 0 ? usual_tileset(mark.terrain) : numbered_tile(mark.shape).tileset;
        if (const auto exact = group.rules.find({tileset, around}); exact != group.rules.end()) {
            return known->second = {exact->second, true};
        }
        std::string offsets;
        for (Directions rest = around; rest != 0; rest &= rest - 1) {
            const Point step = wang_directions[std::countr_zero(rest)];
            offsets +=
                fmt::format("{} [{}, {}]", offsets.empty() ? "neighbours" : ",", step.x, step.y);
        }
        stroke_.warn_of_missing(group.source->name, around == 0 ? "no neighbours" : offsets);
        return known->second = {nearest_rule(group, tileset, around)};
    }

    void give_tile(Point cell, const TerrainMark& mark) {
        const Terrains::Group& group = stroke_.terrains.groups[mark.terrain];
        const bool is_new = mark.shape == 0;
        const auto [rule, fits] = rule_for(mark, alike(cell, mark.terrain, group.adjacent, 1));
        if (rule == nullptr || (!fits && !is_new)) {
            return is_new ? void() : put(cell, mark, mark.shape);
        }
        const std::vector<TileId>& tiles =
            tiles_offered(*rule, alike(cell, mark.terrain, group.distant, 2));
        if (!is_new && std::ranges::count(tiles, numbered_tile(mark.shape).tile) > 0) {
            return put(cell, mark, mark.shape);
        }
        const double share = share_of(cell) * static_cast<double>(tiles.size());
        put(cell, mark, number_for(rule->tileset, tiles[static_cast<std::size_t>(share)], {}));
    }

    /// Gives a new tile the clip that the layer's loaded cells with that tile all name, if they do.
    void adopt_clip(Cell& tile) const {
        const std::string& property = scene_.clips().clip_property;
        std::erase_if(tile.properties, [&](const Property& each) { return each.name == property; });
        const Value* named = nullptr;
        for (const Cell& other : loaded_tiles()) {
            if (tile_of(other) != tile_of(tile)) {
                continue;
            }
            const Value* own = find_property(other.properties, property);
            if (own == nullptr || (named != nullptr && *named != *own)) {
                return;
            }
            named = own;
        }
        if (named != nullptr) {
            tile.properties.push_back({property, *named});
        }
    }

    /// Paints the tile with a tile_number(), unless the cell has it.
    void put(Point cell, const TerrainMark& mark, std::uint64_t number) {
        const auto is_it = [&](const Cell* other) {
            return tile_number(other) == number &&
                   stroke_.terrains.terrain_of(other) == mark.terrain;
        };
        const Cell* const shown = stroke_.tile(cell);
        if (is_it(shown)) {
            return;
        }
        if (const Cell* loaded =
                number == mark.shape ? scene_.layers[stroke_.layer].layer->cells.at(cell) : nullptr;
            is_it(loaded)) {
            return stroke_.retile(cell, stroke_.brush.bind(*loaded));
        }
        const bool keeps_properties =
            shown != nullptr && mark.shape != 0 && !shown->properties.empty();
        std::optional<BoundId> own;
        std::optional<BoundId>& bound = keeps_properties ? own : plain_[{mark.terrain, number}];
        if (!bound) {
            Cell tile = numbered_tile(number);
            tile.properties = keeps_properties ? shown->properties : Properties();
            adopt_clip(tile);
            tile.autotile_group = stroke_.terrains.groups[mark.terrain].source->name;
            bound = stroke_.brush.bind(tile);
        }
        stroke_.retile(cell, bound);
    }

    Stroke& stroke_;
    const SceneState& scene_;
    std::map<Key, Found> rules_;                   // By the cell's tileset and its neighbours.
    std::map<Key, std::optional<BoundId>> plain_;  // The tiles without properties of their own.
};

}  // namespace

std::uint64_t tile_number(const Cell* cell) noexcept {
    return cell != nullptr ? number_for(cell->tileset, cell->tile, cell->flips) : 0;
}

void paint_by_rules(Stroke& stroke, std::span<const Point> cells, TerrainId terrain) {
    RulePainter(stroke).paint(cells, terrain);
}

}  // namespace tilereel
