#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/godot/tile_library.hpp"

namespace tilereel::godot {

/// The maps' wang sets, as the terrain sets of a TileSet.
class TerrainSets {
public:
    /// Takes in a level's wang sets, and adds their tiles to `library`. A tile has one terrain set
    /// in Godot, so it gets an alternative for each further wang set that it is in.
    void add(Level& level, TileLibrary& library);

    /// The TileSet's own fields.
    [[nodiscard]] std::string fields() const;
    /// The fields of one alternative of a tile. Each key starts with `prefix`.
    [[nodiscard]] std::string fields_of(const TileRecipe& recipe, const std::string& prefix) const;

private:
    struct Membership {
        std::size_t set;
        const WangTile* tile;
    };

    std::vector<std::pair<const Level*, const WangSet*>> sets_;
    std::map<std::pair<const Level*, TileRef>, std::vector<Membership>> members_;
};

}  // namespace tilereel::godot
