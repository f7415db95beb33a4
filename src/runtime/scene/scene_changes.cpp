#include "runtime/scene/scene_changes.hpp"

#include <map>
#include <tuple>

#include "runtime/anim/trigger_census.hpp"
#include "runtime/model/sorting.hpp"
#include "runtime/scene/layer_edits.hpp"
#include "runtime/scene/object_edits.hpp"
#include "runtime/scene/terrain_edits.hpp"

namespace tilereel {
namespace {

/// The cells whose tiles are not the loaded ones, row by row.
std::vector<Point> changed_cells(const SceneState& scene, std::size_t layer) {
    constexpr Size size{BoundGrid::columns, BoundGrid::rows};
    const CellGrid& loaded = scene.layers[layer].layer->cells;
    std::vector<Point> cells;
    for (const auto& chunk : scene.bound_layers[layer].edits.chunks) {
        const Point key = chunk.first;
        for_each_point(rect_at({key.x * size.width, key.y * size.height}, size), [&](Point at) {
            const Cell* const now = scene.cell_at(layer, at);
            const Cell* const before = loaded.at(at);
            if (now != nullptr && before != nullptr ? *now != *before : now != before) {
                cells.push_back(at);
            }
        });
    }
    sort_by_rows(cells);
    return cells;
}

template <typename T>
std::optional<T> if_unlike(const T& now, const T& before) {
    return now == before ? std::nullopt : std::optional(now);
}

LayerChange changed_settings(const SceneState& scene, std::size_t layer) {
    const LayerSettings& now = scene.layers[layer].own;
    const LayerSettings& before = scene.bound_layers[layer].loaded_settings;
    return {if_unlike(now.visible, before.visible), if_unlike(now.opacity, before.opacity),
            if_unlike(now.tint, before.tint),       if_unlike(now.offset, before.offset),
            if_unlike(now.y_sort, before.y_sort),   if_unlike(now.collides, before.collides)};
}

CellNumbers unusual_marks(const SceneState& scene, std::size_t layer,
                          std::vector<TerrainMark>& palette) {
    const TerrainMarks& marks = scene.bound_layers[layer].edits.marks;
    std::vector<Point> cells;
    marks.for_each([&](Point at, const TerrainMark& mark) {
        if (!follows_from_tile(scene, mark, scene.cell_at(layer, at))) {
            cells.push_back(at);
        }
    });
    sort_by_rows(cells);
    std::map<std::tuple<std::uint64_t, TerrainId, std::int16_t, bool>, std::int64_t> indexes;
    CellNumbers numbers;
    for (const Point at : cells) {
        const TerrainMark& mark = *marks.find(at);
        const auto [index, added] = indexes.try_emplace(
            {mark.shape, mark.terrain, mark.set, mark.is_painted}, std::ssize(palette));
        if (added) {
            palette.push_back(mark);
        }
        numbers.emplace_back(at, index->second);
    }
    return numbers;
}

CellNumbers ended_cells(const LayerEdits& edits) {
    std::vector<Point> cells;
    cells.reserve(edits.ended.size());
    for (const auto& [at, serial] : edits.ended) {
        cells.push_back(at);
    }
    sort_by_rows(cells);
    CellNumbers numbers;
    for (const Point at : cells) {
        numbers.emplace_back(at, edits.ended.at(at));
    }
    return numbers;
}

void undo_content(SceneState& scene, std::size_t layer) {
    LayerEdits& edits = scene.bound_layers[layer].edits;
    if (!edits.chunks.empty()) {
        Brush brush(scene, layer);
        for (const Point at : changed_cells(scene, layer)) {
            const Cell* const loaded = scene.layers[layer].layer->cells.at(at);
            brush.paint(at, loaded != nullptr ? std::optional(brush.bind(*loaded)) : std::nullopt);
        }
    }
    while (!edits.objects.empty()) {
        revert_object(scene, {layer, edits.objects.begin()->first});
    }
    edits = {};
}

void apply_cells(SceneState& scene, std::size_t layer, const SceneChanges& all) {
    const LayerChanges& changes = all.layers[layer];
    LayerEdits& edits = scene.bound_layers[layer].edits;
    Brush brush(scene, layer);
    std::vector<std::optional<BoundId>> bound_ids(all.tiles.size() + 1);
    for (const auto& [at, number] : changes.cells) {
        if (number > 0 && !bound_ids[number]) {
            bound_ids[number] = brush.bind(all.tiles[number - 1]);
        }
        brush.paint(at, bound_ids[number]);
        edits.marks.erase(at);
    }
    MarkCursor marks(edits.marks);
    for (const auto& [at, index] : changes.marks) {
        marks[at] = all.marks[index];
    }
    for (const auto& [at, serial] : changes.ended) {
        trigger_census::pass_serial(edits.ended[at] = serial);
    }
}

void set_flag(Layer& layer, std::string_view name, std::optional<bool> flag) {
    if (flag) {
        std::erase_if(layer.properties, [&](const Property& each) { return each.name == name; });
        layer.properties.push_back({std::string(name), *flag, "bool"});
    }
}

void write_settings(const SceneState& scene, std::size_t index, Layer& layer) {
    const LayerChange change = changed_settings(scene, index);
    layer.visible = change.visible.value_or(layer.visible);
    layer.opacity = change.opacity.value_or(layer.opacity);
    if (change.tint) {
        layer.tint = if_unlike(*change.tint, LayerSettings{}.tint);
    }
    layer.offset = layer.offset + to_vec(own_shift(scene.layers[index]));
    set_flag(layer, y_sort_property, change.y_sort);
    set_flag(layer, collides_property, change.collides);
}

void write_objects(const LayerEdits& edits, Layer& layer) {
    std::vector<MapObject> loaded = std::exchange(layer.objects, {});
    for (std::int64_t number = 0; number < std::ssize(loaded); ++number) {
        if (const auto edited = edits.objects.find(number); edited == edits.objects.end()) {
            layer.objects.push_back(std::move(loaded[number]));
        } else if (edited->second) {
            layer.objects.push_back(*edited->second);
        }
    }
    for (auto added = edits.objects.lower_bound(ObjectPlace::first_added);
         added != edits.objects.end(); ++added) {
        layer.objects.push_back(*added->second);
    }
}

void write_cells(const SceneState& scene, std::size_t layer, CellGrid& cells) {
    for (const Point at : changed_cells(scene, layer)) {
        if (const Cell* now = scene.cell_at(layer, at)) {
            cells.set(at, *now);
        } else {
            cells.erase(at);
        }
    }
}

}  // namespace

SceneChanges changes_of(const SceneState& scene) {
    SceneChanges all{.next_object_id = scene.next_object_id};
    CellGrid palette;
    for (std::size_t layer = 0; layer < scene.layers.size(); ++layer) {
        const LayerEdits& edits = scene.bound_layers[layer].edits;
        LayerChanges changes{changed_settings(scene, layer),
                             {},
                             unusual_marks(scene, layer, all.marks),
                             ended_cells(edits),
                             {edits.objects.begin(), edits.objects.end()}};
        for (const Point at : changed_cells(scene, layer)) {
            const Cell* const cell = scene.cell_at(layer, at);
            changes.cells.emplace_back(at, cell != nullptr ? palette.intern(*cell) + 1 : 0);
        }
        all.layers.push_back(std::move(changes));
    }
    all.tiles = palette.palette();
    return all;
}

void apply_changes(SceneState& scene, const SceneChanges& changes, EarlierEdits earlier) {
    const bool undoes = earlier == EarlierEdits::undo;
    for (std::size_t layer = 0; layer < scene.layers.size(); ++layer) {
        const LayerChanges& own = changes.layers[layer];
        set_layer(
            scene, layer,
            changed(undoes ? scene.bound_layers[layer].loaded_settings : scene.layers[layer].own,
                    own.settings));
        if (undoes) {
            undo_content(scene, layer);
        }
        if (scene.layers[layer].kind == LayerKind::tile) {
            apply_cells(scene, layer, changes);
        }
        for (const auto& [number, object] : own.objects) {
            put_object(scene, {layer, number}, object);
        }
    }
    scene.next_object_id =
        std::max(changes.next_object_id, undoes ? scene.first_added_id : scene.next_object_id);
    scene.latest_ended.count += scene.latest_ended.cells.size() + 1;  // Any cell may have changed.
    ++scene.revision;
}

CellGrid edited_cells(const SceneState& scene, std::size_t layer) {
    CellGrid cells = scene.layers[layer].layer->cells;
    write_cells(scene, layer, cells);
    return cells;
}

Map edited_map(const SceneState& scene) {
    Map map = scene.map;
    const bool is_tiled = map.kind == MapKind::tiled;
    const bool has_new_ids = scene.next_object_id > scene.first_added_id;
    if (has_new_ids && is_tiled) {
        map.next_object_id = scene.next_object_id;
    }
    const std::vector<const Layer*> layers = all_layers(map);
    for (std::size_t index = 0; index < layers.size(); ++index) {
        auto& layer = const_cast<Layer&>(*layers[index]);  // It is in our own copy.
        const LayerEdits& edits = scene.bound_layers[index].edits;
        write_settings(scene, index, layer);
        write_objects(edits, layer);
        write_cells(scene, index, layer.cells);
        if (has_new_ids && !is_tiled && layer.kind == LayerKind::object) {
            layer.next_object_id = scene.next_object_id;
        }
        const Rect inside = rect_at({}, map.size);
        map.infinite |=
            is_tiled && !edits.chunks.empty() && unite(inside, layer.cells.bounds()) != inside;
    }
    return map;
}

}  // namespace tilereel
