#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "runtime/scene/scene_state.hpp"

// A scene's edits as a whole: what they come to, and how to make them again.
namespace tilereel {

/// A number for each of some cells.
using CellNumbers = std::vector<std::pair<Point, std::int64_t>>;

/// How one layer differs from the loaded one.
struct LayerChanges {
    LayerChange settings{};
    CellNumbers cells{};  ///< An index into SceneChanges::tiles, plus 1; or 0 for no tile.
    CellNumbers marks{};  ///< An index into SceneChanges::marks.
    CellNumbers ended{};  ///< As in LayerEdits.
    /// By ObjectPlace::number. Null for one that was removed.
    std::vector<std::pair<std::int64_t, std::shared_ptr<const MapObject>>> objects{};
};

/// How a scene differs from its loaded map. Cells are listed row by row.
struct SceneChanges {
    std::vector<LayerChanges> layers{};  ///< One for each of the scene's.
    std::vector<Cell> tiles{};
    std::vector<TerrainMark> marks{};
    std::int64_t next_object_id = 1;
};

[[nodiscard]] SceneChanges changes_of(const SceneState& scene);
/// Makes changes, which must fit the scene.
void apply_changes(SceneState& scene, const SceneChanges& changes, EarlierEdits earlier);

// These two are Scene::get_tiles() and Scene::to_map().
[[nodiscard]] CellGrid edited_cells(const SceneState& scene, std::size_t layer);
[[nodiscard]] Map edited_map(const SceneState& scene);

}  // namespace tilereel
