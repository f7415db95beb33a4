#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "tools/godot/level.hpp"
#include "tools/godot/record.hpp"

namespace tilereel::godot {

/// All that decides one alternative of a Godot tile.
struct TileRecipe {
    Level* level = nullptr;
    /// The painted cell. Its flips, and the properties that choose an animation, decide the
    /// picture. Its other properties distinguish alternatives of that picture.
    Cell cell{};

    // The next two fields also decide the picture.
    bool is_still = false;  ///< It is a frame of a triggered clip, and plays nothing itself.
    Phase phase{};          ///< Counts only if the track varies by cell.

    // The remaining fields distinguish the alternatives of one picture.
    std::optional<Coord> foot{};  ///< Replaces the tile's own `y_sort_origin`.
    bool is_solid = false;        ///< Its whole cell is a collider.
    Point shift{};                ///< See Grid::shift_of().
    std::int64_t wang_set = 0;    ///< Which of the wang sets that have the tile it belongs to.

    [[nodiscard]] Track track() const;
    /// The `y_sort_origin` of the tile in its tileset, or 0.
    [[nodiscard]] Coord own_foot() const;
};

/// Turns recipes into keys that mean the same in a later conversion, and back. A map's tile is
/// known by its tileset and its id. Each map of a generated world numbers its tiles afresh, so
/// there a tile is known by its content.
class RecipeKeys {
public:
    /// Adds the tilesets that are new to `record`.
    RecipeKeys(std::span<Level* const> levels, bool by_content, Record& record);

    [[nodiscard]] Value picture_key(const TileRecipe& recipe);
    /// The key of the recipe's alternative; null for alternative 0.
    [[nodiscard]] static Value alternative_key(const TileRecipe& recipe);
    /// The recipe that a pair of keys stands for. Unset if no map has that tile any more.
    [[nodiscard]] std::optional<TileRecipe> recipe_of(const Value& picture,
                                                      const Value& alternative) const;

private:
    void match_tilesets(Record& record);
    void index_contents(Level& level);

    Level* first_;
    std::vector<std::int64_t> known_as_;  // For each tileset of a map, its index in the record.
    std::map<std::pair<const Level*, TileRef>, std::string> contents_;
    std::map<std::string, std::pair<Level*, TileRef>> by_content_;
};

}  // namespace tilereel::godot
