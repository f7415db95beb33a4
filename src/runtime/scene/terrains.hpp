#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/scene/terrain_marks.hpp"
#include "runtime/scene/wang_table.hpp"

namespace tilereel {

/// One bit for each of wang_directions.
using Directions = unsigned;
[[nodiscard]] Directions directions_of(const std::vector<Point>& listed) noexcept;

/// The terrains of a map: either the colours of its wang sets, or its groups of autotile rules. A
/// group's TerrainId is its index in the map.
class Terrains {
public:
    /// One wang set, whose colours have the ids from `first` on.
    struct Set {
        WangTable table;
        TerrainId first;
    };

    /// One group of autotile rules.
    struct Group {
        const AutotileGroup* source;
        Directions adjacent = 0;  ///< The directions that any rule names.
        Directions distant = 0;   ///< The directions that any subcase names.
        bool has_several_tilesets = false;
        /// The rules that have tiles, by their tileset and directions. Of equal ones, the first.
        std::map<std::pair<int, Directions>, const AutotileRule*> rules{};
    };

    /// `map` must outlive it.
    explicit Terrains(const Map& map);

    [[nodiscard]] const std::vector<std::string>& names() const noexcept { return names_; }
    /// Throws std::invalid_argument for a name that fits no terrain, or several.
    [[nodiscard]] TerrainId find(std::string_view name) const;
    /// The terrain that a tile shows, which may be null.
    [[nodiscard]] TerrainId terrain_of(const Cell* cell) const;
    /// The index of the wang set or the group that a terrain belongs to.
    [[nodiscard]] std::int16_t set_of(TerrainId terrain) const noexcept;
    /// The index of the first wang set that has a tile, or -1.
    [[nodiscard]] std::int16_t set_with(const Cell* cell) const noexcept;

    std::vector<Set> wang_sets;
    std::vector<Group> groups;  ///< Empty if there are wang sets.

private:
    void add_group(const AutotileGroup& source);

    const Map* map_;
    std::vector<std::string> names_;
    std::map<TileRef, TerrainId> first_offering_;
};

}  // namespace tilereel
