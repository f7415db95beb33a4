#include "tools/godot/terrain_sets.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/model/text.hpp"
#include "tools/godot/literals.hpp"

namespace tilereel::godot {
namespace {

// Godot's names for the parts of WangTile::colors.
constexpr std::array<std::string_view, 8> square_bits{
    "top_side",    "top_right_corner",   "right_side", "bottom_right_corner",
    "bottom_side", "bottom_left_corner", "left_side",  "top_left_corner"};
constexpr std::array<std::string_view, 8> diamond_bits{
    "top_right_side",   "right_corner", "bottom_right_side", "bottom_corner",
    "bottom_left_side", "left_corner",  "top_left_side",     "top_corner"};

/// The value of Godot's TileSet.TerrainMode.
std::string_view terrain_mode(WangType type) {
    return type == WangType::mixed ? "0" : (type == WangType::corner ? "1" : "2");
}

}  // namespace

void TerrainSets::add(Level& level, TileLibrary& library) {
    const Map& map = level.scene.map;
    if (!map.autotile_groups.empty()) {
        level.warn(
            "the map's autotile rules do not become terrains; the tiles that they chose stay",
            "paint terrain in the map's editor, and convert again");
    }
    for (int tileset = 0; tileset < std::ssize(map.tilesets); ++tileset) {
        for (const WangSet& set : map.tilesets[tileset].wang_sets) {
            if (level.grid.shape > Grid::TileShape::isometric) {
                level.warn(fmt::format("the wang set {} does not become a terrain set, since Tiled "
                                       "marks four sides of a hexagon and Godot needs six",
                                       quote(set.name)),
                           "paint terrain in Tiled, and convert again");
                continue;
            }
            // The maps of a world each have a copy of the same set.
            const auto is_copy = [&](const auto& known) {
                return known.first != &level && known.second->name == set.name &&
                       known.second->type == set.type &&
                       known.second->colors.size() == set.colors.size();
            };
            const std::size_t index = std::ranges::find_if(sets_, is_copy) - sets_.begin();
            if (index == sets_.size()) {
                sets_.emplace_back(&level, &set);
            }
            for (const WangTile& tile : set.tiles) {
                if (level.scene.catalog.can_show({tileset, tile.tile})) {
                    std::vector<Membership>& sets = members_[{&level, {tileset, tile.tile}}];
                    static_cast<void>(library.add({.level = &level,
                                                   .cell = {tileset, tile.tile},
                                                   .wang_set = std::ssize(sets)}));
                    sets.push_back({index, &tile});
                }
            }
        }
    }
}

std::string TerrainSets::fields() const {
    std::string text;
    for (std::size_t index = 0; index < sets_.size(); ++index) {
        const WangSet& set = *sets_[index].second;
        add_field(text, fmt::format("terrain_set_{}/mode", index), terrain_mode(set.type));
        for (std::size_t color = 0; color < set.colors.size(); ++color) {
            const std::string key = fmt::format("terrain_set_{}/terrain_{}/", index, color);
            Color shown = set.colors[color].color.value_or(Color{128, 128, 128});
            shown.a = 255;  // Godot warns of any other alpha.
            add_field(text, key + "name", string_of(set.colors[color].name));
            add_field(text, key + "color", color_of(shown));
        }
    }
    return text;
}

std::string TerrainSets::fields_of(const TileRecipe& recipe, const std::string& prefix) const {
    const auto found = members_.find({recipe.level, tile_of(recipe.cell)});
    if (found == members_.end() || recipe.cell.flips != Flips{} || recipe.wang_set < 0 ||
        recipe.wang_set >= std::ssize(found->second)) {
        return {};
    }
    const auto [index, tile] = found->second[recipe.wang_set];
    const WangSet& set = *sets_[index].second;
    const auto& names =
        recipe.level->grid.shape == Grid::TileShape::square ? square_bits : diamond_bits;
    std::string bits;
    std::map<int, int> counts;
    for (std::size_t part = 0; part < names.size(); ++part) {
        const int color = tile->colors[part];
        if (color > 0 && color <= std::ssize(set.colors) &&
            set.type != (part % 2 == 0 ? WangType::corner : WangType::edge)) {
            add_field(bits, fmt::format("{}terrains_peering_bit/{}", prefix, names[part]),
                      std::to_string(color - 1));
            ++counts[color];
        }
    }
    if (counts.empty()) {
        return {};
    }
    // Godot also needs a terrain for the tile's middle. It gets the tile's commonest, or the later
    // of two.
    const auto middle = std::ranges::max_element(
        counts, {}, [](const auto& each) { return std::pair(each.second, each.first); });
    std::string text;
    add_field(text, prefix + "terrain_set", std::to_string(index));
    add_field(text, prefix + "terrain", std::to_string(middle->first - 1));
    return text + bits;
}

}  // namespace tilereel::godot
