#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "runtime/scene/cell_edits.hpp"
#include "runtime/scene/terrains.hpp"

namespace tilereel {

// These two are Scene::get_terrain() and Scene::set_terrain(). no_terrain erases.
[[nodiscard]] TerrainId terrain_at(const SceneState& scene, std::size_t layer, Point cell);
void paint_terrain(SceneState& scene, std::size_t layer, std::span<const Point> cells,
                   TerrainId terrain);

/// Whether a cell would behave just the same without its mark, so that a save can leave it out.
[[nodiscard]] bool follows_from_tile(const SceneState& scene, const TerrainMark& mark,
                                     const Cell* cell);

/// One call that paints terrain. It first changes marks, and then gives the waiting cells tiles.
struct Stroke {
    Stroke(SceneState& state, std::size_t layer_index)
        : scene(state),
          layer(layer_index),
          brush(state, layer_index),
          marks(state.bound_layers[layer_index].edits.marks) {}

    [[nodiscard]] const Cell* tile(Point cell) const noexcept { return scene.cell_at(layer, cell); }
    void wait(Point cell, TerrainMark& mark) {
        if (!std::exchange(mark.is_waiting, true)) {
            waiting.push_back(cell);
        }
    }
    /// Gives a cell another tile, or none.
    void retile(Point cell, std::optional<BoundId> bound) {
        brush.paint(cell, bound);
        brush.end_triggers(cell);
    }
    /// Warns once that no tile of a set or a group has a shape.
    void warn_of_missing(const std::string& set, const std::string& shape);

    SceneState& scene;
    std::size_t layer;
    const Terrains& terrains = scene.terrains();
    Brush brush;
    MarkCursor marks;
    std::vector<Point> waiting{};
};

void paint_wang(Stroke& stroke, std::span<const Point> cells, TerrainId terrain);
void paint_by_rules(Stroke& stroke, std::span<const Point> cells, TerrainId terrain);
/// A tile as TerrainMark::shape holds it. Null gives 0.
[[nodiscard]] std::uint64_t tile_number(const Cell* cell) noexcept;

}  // namespace tilereel
