#include "runtime/scene/terrains.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <stdexcept>

#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

constexpr std::size_t most_sets = std::numeric_limits<std::int16_t>::max();
constexpr std::size_t most_colors = 255;

bool has_groups(const Map& map) noexcept {
    return map.kind == MapKind::clip_map && !map.autotile_groups.empty();
}

/// Calls visit(tileset's index, set) for each wang set that can be painted with.
template <typename Visit>
void for_each_wang_set(const Map& map, const Visit& visit) {
    std::size_t count = 0;
    for (int index = 0; index < std::ssize(map.tilesets) && !has_groups(map); ++index) {
        for (const WangSet& set : map.tilesets[index].wang_sets) {
            if (!set.tiles.empty() && count++ < most_sets) {
                visit(index, set);
            }
        }
    }
}

/// Each terrain's names, from the shortest to one that no other has.
std::vector<std::vector<std::string>> all_names_of(const Map& map) {
    std::vector<std::vector<std::string>> all;
    const auto add = [&](std::vector<std::string> names) {
        names.push_back(fmt::format("{}#{}", names.back(), all.size() + 1));
        all.push_back(std::move(names));
    };
    for (const AutotileGroup& group : map.autotile_groups) {
        if (has_groups(map) && all.size() < most_sets) {
            add({group.name});
        }
    }
    for_each_wang_set(map, [&](int tileset, const WangSet& set) {
        for (std::size_t index = 0; index < std::min(set.colors.size(), most_colors); ++index) {
            const std::string& own = set.colors[index].name;
            const std::string in_set =
                set.name + '/' + (own.empty() ? std::to_string(index + 1) : own);
            add({own, in_set, label_of(map.tilesets[tileset]) + '/' + in_set});
        }
    });
    return all;
}

}  // namespace

std::vector<std::string> terrains_of(const Map& map) {
    const std::vector<std::vector<std::string>> all = all_names_of(map);
    std::map<std::string, std::size_t> uses{{"", 2}};
    for (const std::vector<std::string>& names : all) {
        for (const std::string& name : names) {
            ++uses[name];
        }
    }
    std::vector<std::string> chosen;
    chosen.reserve(all.size());
    for (const std::vector<std::string>& names : all) {
        chosen.push_back(*std::find_if(names.begin(), names.end() - 1,
                                       [&](const std::string& name) { return uses[name] == 1; }));
    }
    return chosen;
}

Directions directions_of(const std::vector<Point>& listed) noexcept {
    Directions bits = 0;
    for (const Point direction : listed) {
        bits |= 1U << (std::ranges::find(wang_directions, direction) - wang_directions.begin());
    }
    return bits & 0xFFU;
}

void Terrains::add_group(const AutotileGroup& source) {
    const auto id = static_cast<TerrainId>(groups.size());
    Group& group = groups.emplace_back(Group{&source});
    for (const AutotileRule& rule : source.rules) {
        const auto offer = [&](const std::vector<TileId>& tiles) {
            for (const TileId tile : tiles) {
                first_offering_.try_emplace({rule.tileset, tile}, id);
            }
        };
        offer(rule.tiles);
        group.adjacent |= directions_of(rule.directions);
        group.has_several_tilesets |= rule.tileset != source.rules[0].tileset;
        if (!rule.tiles.empty()) {
            group.rules.try_emplace({rule.tileset, directions_of(rule.directions)}, &rule);
        }
        for (const AutotileSubcase& subcase : rule.subcases) {
            offer(subcase.tiles);
            group.distant |= directions_of(subcase.directions);
        }
    }
}

Terrains::Terrains(const Map& map) : map_(&map), names_(terrains_of(map)) {
    while (has_groups(map) && groups.size() < names_.size()) {
        add_group(map.autotile_groups[groups.size()]);
    }
    TerrainId next = 0;
    for_each_wang_set(map, [&](int tileset, const WangSet& set) {
        wang_sets.push_back({{map, tileset, set}, next});
        next += static_cast<TerrainId>(std::min(set.colors.size(), most_colors));
    });
}

TerrainId Terrains::find(std::string_view name) const {
    if (const auto found = std::ranges::find(names_, name); found != names_.end()) {
        return static_cast<TerrainId>(found - names_.begin());
    }
    const std::vector<std::vector<std::string>> all = all_names_of(*map_);
    std::vector<TerrainId> fitting;
    for (TerrainId id = 0; id < std::ssize(all); ++id) {
        if (std::ranges::find(all[id], name) != all[id].end()) {
            fitting.push_back(id);
        }
    }
    if (fitting.size() == 1) {
        return fitting[0];
    }
    if (!fitting.empty()) {
        throw std::invalid_argument(fmt::format("the terrain {} may be {} or {}; say which",
                                                quote(name), quote(names_[fitting[0]]),
                                                quote(names_[fitting[1]])));
    }
    std::string known = names_.empty() ? "none" : "";
    for (std::size_t id = 0; id < std::min<std::size_t>(names_.size(), 20); ++id) {
        known += (id > 0 ? ", " : "") + quote(names_[id]);
    }
    throw std::invalid_argument(
        fmt::format("no terrain is named {}; the map has {}", quote(name), known));
}

TerrainId Terrains::terrain_of(const Cell* cell) const {
    if (cell != nullptr && !groups.empty()) {
        if (const std::string& name = cell->autotile_group; !name.empty()) {
            const auto named = std::ranges::find_if(
                groups, [&](const Group& group) { return group.source->name == name; });
            return named != groups.end() ? static_cast<TerrainId>(named - groups.begin())
                                         : no_terrain;
        }
        const auto found = first_offering_.find(tile_of(*cell));
        return found != first_offering_.end() ? found->second : no_terrain;
    }
    for (const Set& set : wang_sets) {
        if (const unsigned color = set.table.terrain_color(set.table.shape_of(cell).value_or(0))) {
            return set.first + static_cast<TerrainId>(color) - 1;
        }
    }
    return no_terrain;
}

std::int16_t Terrains::set_of(TerrainId terrain) const noexcept {
    if (!groups.empty()) {
        return static_cast<std::int16_t>(terrain);
    }
    const auto after = std::ranges::upper_bound(wang_sets, terrain, {}, &Set::first);
    return static_cast<std::int16_t>(after - wang_sets.begin() - 1);
}

std::int16_t Terrains::set_with(const Cell* cell) const noexcept {
    const auto found = std::ranges::find_if(
        wang_sets, [&](const Set& set) { return set.table.shape_of(cell).has_value(); });
    return static_cast<std::int16_t>(found != wang_sets.end() ? found - wang_sets.begin() : -1);
}

}  // namespace tilereel
