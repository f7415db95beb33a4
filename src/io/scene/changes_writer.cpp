// Scene::changes().

#include "io/clips/clip_map.hpp"
#include "io/optional_keys.hpp"
#include "io/scene/saved_data.hpp"
#include "runtime/model/class_defaults.hpp"
#include "runtime/scene/cell_edits.hpp"
#include "runtime/scene/object_edits.hpp"
#include "runtime/scene/scene_changes.hpp"
#include "runtime/scene/terrains.hpp"

namespace tilereel {
namespace {

/// [[x, y, number, number, ...], ...]: each run of cells that lie side by side.
Value runs_tree(const CellNumbers& cells) {
    Value::Array runs;
    Point next;
    for (const auto& [at, number] : cells) {
        if (runs.empty() || at != next) {
            runs.emplace_back(Value::Array{at.x, at.y});
        }
        runs.back().push_back(number);
        next = at + Point{1, 0};
    }
    return runs;
}

Value changed_property_tree(const Property& property) {
    Value tree = object_of({{"name", property.name}, {"value", property.value}});
    set_if_any(tree, "type", property.type);
    return tree;
}

Value changed_tile_tree(const SceneState& scene, const Cell& cell) {
    const Tileset* const tileset = scene.catalog.tileset(cell.tileset);
    Value tree = object_of({{"tileset", cell.tileset},
                            {"tilesetName", tileset != nullptr ? label_of(*tileset) : ""},
                            {"tile", cell.tile}});
    set_if_any(tree, "flips", flip_bits(cell.flips));
    set_if_any(tree, "properties", array_of(cell.properties, changed_property_tree));
    set_if_any(tree, "keys", clip_map_keys(cell));
    set_if_any(tree, "unchecked", !is_listed_tile(scene, cell));
    return tree;
}

Value mark_tree(const Terrains& terrains, const TerrainMark& mark) {
    Value::Array shape;
    for (unsigned part = 0; part < 8; ++part) {
        shape.emplace_back(color_at(mark.shape, part));
    }
    return object_of(
        {{"set", mark.set},
         {"name", mark.terrain != no_terrain ? terrains.names()[mark.terrain] : Value()},
         {"painted", mark.is_painted},
         {"shape", std::move(shape)}});
}

/// The properties that set `before` to `now`. One that is gone has a null value.
Value property_changes_tree(Properties now, Properties before) {
    std::erase_if(now, is_class_default);  // The object's class gives these again.
    std::erase_if(before, is_class_default);
    Value changes;
    for (const Property& property : now) {
        const Value* const old = find_property(before, property.name);
        if (find_property(now, property.name) == &property.value &&
            (old == nullptr || *old != property.value)) {
            changes.push_back(changed_property_tree(property));
        }
    }
    for (const Property& property : before) {
        if (find_property(now, property.name) == nullptr) {
            changes.push_back(changed_property_tree({property.name}));
        }
    }
    return changes;
}

void add_object_fields(const SceneState& scene, const MapObject& now, const MapObject& before,
                       Value& tree) {
    const auto set_if = [&](bool differs, std::string_view key, Value value) {
        if (differs) {
            tree.set(key, std::move(value));
        }
    };
    set_if(now.position != before.position, "position", pair_tree(now.position));
    set_if(now.tile != before.tile, "tile", now.tile ? changed_tile_tree(scene, *now.tile) : false);
    set_if(now.tile != before.tile || now.size != before.size, "size", pair_tree(now.size));
    set_if(now.visible != before.visible, "visible", now.visible);
    set_if(now.rotation != before.rotation, "rotation", now.rotation);
    set_if(now.opacity != before.opacity, "opacity", now.opacity);
    set_if(now.name != before.name, "name", now.name);
    set_if(now.class_name != before.class_name, "className", now.class_name);
    set_if(now.shape != before.shape || now.points != before.points, "shape", word_for(now.shape));
    set_if(now.points != before.points, "points", array_of(now.points, pair_tree));
    set_if_any(tree, "properties", property_changes_tree(now.properties, before.properties));
}

Value changed_objects_tree(const SceneState& scene, std::size_t layer,
                           const LayerChanges& changes) {
    Value list;
    for (const auto& [number, object] : changes.objects) {
        const MapObject* const loaded = loaded_object(scene, {layer, number});
        Value tree = object_of({{"id", object ? object->id : loaded->id}});
        tree.set(loaded != nullptr ? "index" : "added", loaded != nullptr ? Value(number) : true);
        if (object) {
            add_object_fields(scene, *object, loaded != nullptr ? *loaded : MapObject{}, tree);
        } else {
            tree.set("removed", true);
        }
        if (loaded == nullptr || tree.members().size() > 2) {
            list.push_back(std::move(tree));
        }
    }
    return list;
}

Value changed_layer_tree(const SceneState& scene, std::size_t layer, const LayerChanges& changes) {
    Value tree = object_of({{"index", layer}, {"name", scene.layers[layer].name}});
    const LayerChange& settings = changes.settings;
    for (const auto& [key, flag] : {std::pair{"visible", settings.visible},
                                    {"ySort", settings.y_sort},
                                    {"collides", settings.collides}}) {
        if (flag) {
            tree.set(key, *flag);
        }
    }
    if (settings.opacity) {
        tree.set("opacity", *settings.opacity);
    }
    set_if_any(tree, "tint", description_of(settings.tint));
    set_if_any(tree, "offset", settings.offset ? pair_tree(*settings.offset) : Value());
    set_if_any(tree, "cells", runs_tree(changes.cells));
    set_if_any(tree, "terrain", runs_tree(changes.marks));
    set_if_any(tree, "ended", runs_tree(changes.ended));
    set_if_any(tree, "objects", changed_objects_tree(scene, layer, changes));
    return tree;
}

}  // namespace

Value Scene::changes() const {
    const SceneState& scene = *slot_->state;
    const SceneChanges all = changes_of(scene);
    Value tree = data_header(changes_format);
    tree.set("map", grid_words(scene.map));
    set_if_any(tree, "tiles", array_of(all.tiles, [&](const Cell& cell) {
                   return changed_tile_tree(scene, cell);
               }));
    set_if_any(tree, "terrain", array_of(all.marks, [&](const TerrainMark& mark) {
                   return mark_tree(scene.terrains(), mark);
               }));
    if (all.next_object_id > scene.first_added_id) {
        tree.set("nextObjectId", all.next_object_id);
    }
    Value& layers = tree.set("layers", Value::Array());
    for (std::size_t layer = 0; layer < all.layers.size(); ++layer) {
        if (Value own = changed_layer_tree(scene, layer, all.layers[layer]);
            own.members().size() > 2) {
            layers.push_back(std::move(own));
        }
    }
    return tree;
}

}  // namespace tilereel
