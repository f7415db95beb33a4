#include "runtime/scene/terrain_edits.hpp"

#include <fmt/format.h>

#include "runtime/model/text.hpp"

namespace tilereel {

TerrainId terrain_at(const SceneState& scene, std::size_t layer, Point cell) {
    const TerrainMark* mark = scene.bound_layers[layer].edits.marks.find(cell);
    return mark != nullptr ? mark->terrain
                           : scene.terrains().terrain_of(scene.cell_at(layer, cell));
}

void paint_terrain(SceneState& scene, std::size_t layer, std::span<const Point> cells,
                   TerrainId terrain) {
    for (const Point cell : cells) {
        check_cells(rect_at(cell, {1, 1}));
    }
    Stroke stroke(scene, layer);
    stroke.waiting.reserve(cells.size() + 8);
    if (!stroke.terrains.groups.empty()) {
        paint_by_rules(stroke, cells, terrain);
    } else {
        paint_wang(stroke, cells, terrain);
    }
    for (const Point cell : cells) {
        stroke.brush.end_triggers(cell);
    }
}

bool follows_from_tile(const SceneState& scene, const TerrainMark& mark, const Cell* cell) {
    const Terrains& terrains = scene.terrains();
    if (mark.terrain != terrains.terrain_of(cell)) {
        return false;
    }
    if (!terrains.groups.empty()) {
        return mark.shape == tile_number(cell);
    }
    const WangTable& table = terrains.wang_sets[mark.set].table;
    bool has_one_color = true;
    for (unsigned edge = 0; edge < 8; edge += 2) {
        const unsigned color = color_at(mark.shape, edge);
        has_one_color &= color == 0 || color == table.terrain_color(mark.shape);
    }
    return table.shape_of(cell) == mark.shape && (!mark.is_painted || has_one_color);
}

void Stroke::warn_of_missing(const std::string& set, const std::string& shape) {
    scene.warn_once({Severity::warning,
                     "missing-terrain-tile",
                     {scene.map.file},
                     fmt::format("{} has no tile for this shape: {}", quote(set), shape),
                     "the nearest tile stands in for it"});
}

}  // namespace tilereel
