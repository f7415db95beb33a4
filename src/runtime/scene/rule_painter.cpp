// Paints the groups of tilemap-editor's autotile rules.

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>

#include "runtime/scene/terrain_edits.hpp"

namespace tilereel {
namespace {

/// One bit for each of wang_directions.
using Directions = unsigned;

Directions directions_of(const std::vector<Point>& listed) noexcept {
    Directions bits = 0;
    for (const Point direction : listed) {
        bits |= 1U << (std::ranges::find(wang_directions, direction) - wang_directions.begin());
    }
    return bits & 0xFFU;
}

Cell numbered_tile(std::uint64_t number) noexcept {
    return {static_cast<int>(number >> 36U) - 1, static_cast<TileId>(number & 0xFFFFFFFFU),
            flips_from_bits((number >> 32U) & 15U)};
}

/// A group's rules, as far as one stroke has needed them.
struct GroupRules {
    const AutotileGroup* group = nullptr;
    Directions adjacent = 0;  ///< The directions that any rule names.
    Directions distant = 0;   ///< The directions that any subcase names.
    std::vector<Directions> of_rules{};
    int usual_tileset = 0;  ///< For a cell that had no tile of the group.
};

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
        const Coord reach = has_subcases() ? 2 : 1;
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
    [[nodiscard]] bool has_subcases() const {
        return std::ranges::any_of(*stroke_.terrains.groups, [](const AutotileGroup& group) {
            return !std::ranges::all_of(group.rules,
                                        [](const auto& rule) { return rule.subcases.empty(); });
        });
    }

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

    const GroupRules& rules_of(TerrainId terrain) {
        GroupRules& rules = rules_[terrain];
        if (rules.group != nullptr) {
            return rules;
        }
        rules.group = &(*stroke_.terrains.groups)[terrain];
        rules.usual_tileset = rules.group->rules.empty() ? 0 : rules.group->rules[0].tileset;
        bool has_several = false;
        for (const AutotileRule& rule : rules.group->rules) {
            rules.adjacent |= rules.of_rules.emplace_back(directions_of(rule.directions));
            has_several |= rule.tileset != rules.usual_tileset;
            for (const AutotileSubcase& subcase : rule.subcases) {
                rules.distant |= directions_of(subcase.directions);
            }
        }
        // Of several tilesets, take the one with which this layer was drawn.
        for (auto tile = loaded_tiles().begin(); has_several && tile != loaded_tiles().end();
             ++tile) {
            if (stroke_.terrains.terrain_of(&*tile) == terrain &&
                std::ranges::count(rules.group->rules, tile->tileset, &AutotileRule::tileset) > 0) {
                rules.usual_tileset = tile->tileset;
                break;
            }
        }
        return rules;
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

    void warn_of_missing(const GroupRules& rules, Directions around) {
        std::string offsets = around == 0 ? "none" : "";
        for (; around != 0; around &= around - 1) {
            const Point step = wang_directions[std::countr_zero(around)];
            offsets += fmt::format("{}[{}, {}]", offsets.empty() ? "" : ", ", step.x, step.y);
        }
        stroke_.warn_of_missing(rules.group->name, "neighbours " + offsets);
    }

    void give_tile(Point cell, const TerrainMark& mark) {
        const GroupRules& rules = rules_of(mark.terrain);
        const Cell before = numbered_tile(mark.shape);
        const bool is_new = mark.shape == 0;
        const int tileset = is_new ? rules.usual_tileset : before.tileset;
        const Directions around = alike(cell, mark.terrain, rules.adjacent, 1);
        const AutotileRule* rule = nullptr;
        int misfits = 9;
        for (std::size_t index = 0; index < rules.of_rules.size() && misfits > 0; ++index) {
            const AutotileRule& each = rules.group->rules[index];
            const int own = std::popcount(rules.of_rules[index] ^ around);
            if (own < misfits && each.tileset == tileset && !each.tiles.empty()) {
                rule = &each;
                misfits = own;
            }
        }
        if (misfits > 0 && std::ranges::count(warned_, std::pair(mark.terrain, around)) == 0) {
            warned_.emplace_back(mark.terrain, around);
            warn_of_missing(rules, around);
        }
        if (rule == nullptr || (misfits > 0 && !is_new)) {
            return is_new ? void() : put(cell, mark, before);
        }
        const std::vector<TileId>& tiles =
            offered(*rule, alike(cell, mark.terrain, rules.distant, 2));
        if (!is_new && std::ranges::find(tiles, before.tile) != tiles.end()) {
            return put(cell, mark, before);
        }
        const double share = share_of(cell) * static_cast<double>(tiles.size());
        put(cell, mark, {tileset, tiles[static_cast<std::size_t>(share)]});
    }

    [[nodiscard]] static const std::vector<TileId>& offered(const AutotileRule& rule,
                                                            Directions distant) {
        const auto fits = [&](const AutotileSubcase& subcase) {
            return directions_of(subcase.directions) == distant && !subcase.tiles.empty();
        };
        const auto found = std::ranges::find_if(rule.subcases, fits);
        return found != rule.subcases.end() ? found->tiles : rule.tiles;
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

    /// Paints `tile`, which has no properties yet, unless the cell has it.
    void put(Point cell, const TerrainMark& mark, Cell tile) {
        const std::uint64_t number = tile_number(&tile);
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
        if (shown != nullptr && mark.shape != 0) {
            tile.properties = shown->properties;
        }
        std::optional<BoundId> own;
        std::optional<BoundId>& bound =
            tile.properties.empty() ? plain_[{mark.terrain, number}] : own;
        if (!bound) {
            adopt_clip(tile);
            tile.extra.set(autotile_group_key, rules_of(mark.terrain).group->name);
            bound = stroke_.brush.bind(tile);
        }
        stroke_.retile(cell, bound);
    }

    Stroke& stroke_;
    const SceneState& scene_;
    std::map<TerrainId, GroupRules> rules_;
    /// The tiles without properties of their own, by group and tile_number().
    std::map<std::pair<TerrainId, std::uint64_t>, std::optional<BoundId>> plain_;
    std::vector<std::pair<TerrainId, Directions>> warned_;
};

}  // namespace

std::uint64_t tile_number(const Cell* cell) noexcept {
    if (cell == nullptr) {
        return 0;
    }
    return (static_cast<std::uint64_t>(cell->tileset) + 1) << 36U |
           std::uint64_t{flip_bits(cell->flips)} << 32U | static_cast<std::uint32_t>(cell->tile);
}

void paint_by_rules(Stroke& stroke, std::span<const Point> cells, TerrainId terrain) {
    RulePainter(stroke).paint(cells, terrain);
}

}  // namespace tilereel
