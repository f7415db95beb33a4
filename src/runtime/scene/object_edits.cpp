#include "runtime/scene/object_edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <unordered_set>
#include <utility>

#include "runtime/anim/object_track.hpp"
#include "runtime/model/class_defaults.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/property_parts.hpp"
#include "runtime/model/text.hpp"
#include "runtime/scene/off_grid_items.hpp"

namespace tilereel {
namespace {

void require(bool holds, const char* message) {
    if (!holds) {
        throw std::invalid_argument(message);
    }
}

/// The size of an object that shows a tile as it is.
Vec2 natural_size(const SceneState& scene, const std::optional<Cell>& tile) {
    const Tileset* tileset = tile ? scene.catalog.tileset(tile->tileset) : nullptr;
    if (!tile || tileset == nullptr) {
        return {};
    }
    // tilemap-editor places the whole sheet of such a tileset, or one frame of it.
    if (const std::optional<Sheet>& sheet = tileset->sheet;
        scene.placer.rules.places_by_rectangle && sheet && sheet->image &&
        tileset->clip_map_type == "object") {
        const std::optional<StrideAnimation>& stride = tileset->stride;
        if (!stride || !stride->frame_size.empty()) {
            return to_vec(stride ? stride->frame_size : size_of(*sheet));
        }
    }
    return to_vec(scene.catalog.size_of(tile_of(*tile)));
}

void set_tile(const SceneState& scene, const MapObject* loaded, MapObject& object,
              const std::optional<Cell>& tile) {
    if (tile && (object.size == Vec2{} || object.size == natural_size(scene, object.tile))) {
        object.size = natural_size(scene, tile);
    }
    object.tile = tile;
    if (!tile) {  // A template would bring its tile back.
        object.template_file.clear();
        object.inherited = {};
    }
    if (scene.placer.rules.places_by_rectangle) {
        const int tileset = tile ? tile->tileset : -1;
        object.animation = loaded != nullptr && loaded->tile && loaded->tile->tileset == tileset
                               ? loaded->animation
                               : inherited_animation(scene.catalog.tileset(tileset));
    }
}

void set_property(Properties& properties, const Property& property) {
    const auto is_it = [&](const Property& each) { return each.name == property.name; };
    const auto old = std::find_if(properties.rbegin(), properties.rend(), is_it);
    if (property.value.is_null()) {
        std::erase_if(properties, is_it);
    } else if (old == properties.rend()) {
        properties.push_back(property);
    } else if ((property.type.empty() || property.type == old->type) &&
               natural_type(property.value) == natural_type(old->value)) {
        // It stays a colour, a file, an enum, a class or a list. So do a list's items, up to the
        // first that has another kind of value.
        const Value::Array& items = old->value.items();
        const auto kept =
            std::ranges::mismatch(items, property.value.items(), {}, natural_type, natural_type)
                .in1 -
            items.begin();
        while (!items.empty() && std::ssize(old->parts) > kept) {
            old->parts.pop_back();
        }
        old->value = property.value;
    } else {
        *old = property;
    }
}

void check_numbers(const ObjectChange& change) {
    require(limits::is_coordinate(change.position.value_or(Vec2{})),
            "an object's position must be within 2^31 pixels");
    require(limits::is_coordinate(change.size.value_or(Vec2{})),
            "an object's size must be within 2^31 pixels");
    require(std::isfinite(change.rotation.value_or(0) + change.opacity.value_or(0)),
            "an object's rotation and opacity must be finite");
    require(!change.points || std::ranges::all_of(*change.points, limits::is_coordinate),
            "an object's points must be within 2^31 pixels");
}

void fit_to_clip_map(MapObject& object) {
    require(object.rotation == 0 && object.shape == ShapeKind::rectangle && object.points.empty() &&
                (!object.tile || object.tile->flips == Flips{}),
            "a clip map's object is an upright rectangle: it cannot turn, flip or take a shape");
    for (Vec2* pair : {&object.position, &object.size}) {
        *pair = to_vec(Point{round_coord(pair->x), round_coord(pair->y)});
    }
}

/// The pixels of its layer around an object's shape.
Rect outline_area(const SceneState& scene, const MapObject& object) {
    const Bounds box =
        scene.placer.shape_of(object, to_vec(corner(scene.layout.picture()))).bounds();
    const Rect whole{floor_coord(box.x), floor_coord(box.y), ceil_coord(box.width),
                     ceil_coord(box.height)};
    return object.visible ? grown(whole, 3) : Rect{};
}

/// Takes an object's item out of its layer. The last item fills the gap.
void remove_item(SceneState& scene, ObjectPlace place) {
    BoundLayer& content = scene.bound_layers[place.layer];
    const auto found = content.item_of.find(place.number);
    if (found == content.item_of.end()) {
        return;
    }
    const std::int64_t index = found->second;
    content.item_of.erase(found);
    OffGridItem& item = content.off_grid[index];
    scene.note_edit({.layer = place.layer, .pixels = scene.area_of(item)});
    content.off_grid_areas.remove(scene.area_of(item), index);
    scene.bound_tiles.unpaint(item.bound);
    if (const std::int64_t last = std::ssize(content.off_grid) - 1; index != last) {
        item = content.off_grid.back();
        item.is_edited = true;
        content.off_grid_areas.remove(scene.area_of(item), last);
        content.off_grid_areas.add(scene.area_of(item), index);
        content.item_of[item.order.second] = index;
    }
    content.off_grid.pop_back();
}

/// Frees the styles that objects have left behind, once there are enough to be worth a search.
void sweep_styles(SceneState& scene) {
    BoundTiles& tiles = scene.bound_tiles;
    if (scene.styles.unswept() < 1024 + tiles.size()) {
        return;
    }
    std::vector<std::uint8_t> is_used(scene.styles.size());
    for (BoundId id = 0; id < tiles.size(); ++id) {
        if (const StyleId style = tiles[id].style; scene.styles.use(style).is_passing) {
            is_used[style] = 1;
            tiles.restyle(id, style);  // Renderers drop every passing sprite.
        }
    }
    scene.styles.sweep(is_used);
}

void replace_item(SceneState& scene, ObjectPlace place, const MapObject* object) {
    BoundLayer& content = scene.bound_layers[place.layer];
    if (!std::exchange(content.are_items_edited, true)) {
        for (const OffGridItem& item : content.off_grid) {
            content.item_of[item.order.second] = &item - content.off_grid.data();
        }
    }
    remove_item(scene, place);
    if (const std::optional<OffGridItem> item =
            object != nullptr ? object_item(scene, place, *object, true) : std::nullopt) {
        if (const BoundTile& bound = scene.bound_tiles[item->bound]; bound.cell) {
            scene.binder().check_painted(bound.track);
        }
        const std::int64_t index = content.item_of[place.number] = std::ssize(content.off_grid);
        content.off_grid_areas.add(scene.area_of(*item), index);
        content.off_grid.push_back(*item);
        scene.note_edit({.layer = place.layer, .pixels = scene.area_of(*item)});
    }
    sweep_styles(scene);
}

/// Makes the table, the outlines and the pictures show `object`, which may be null, in a place.
void show_object(SceneState& scene, ObjectPlace place, const MapObject* object) {
    ++scene.revision;
    ObjectTable& table = scene.objects();
    if (std::optional<AreaIndex>& outlines = scene.bound_layers[place.layer].outlines) {
        if (const MapObject* old = table.at(place)) {
            outlines->remove(outline_area(scene, *old), place.number);
        }
        outlines->add(object != nullptr ? outline_area(scene, *object) : Rect{}, place.number);
    }
    table.put(place, object);
    if (scene.layers[place.layer].is_drawn) {
        replace_item(scene, place, object);
    }
}

const MapObject& only_object_with(const SceneState& scene, ObjectKey key) {
    const std::vector<const MapObject*> found = objects_with(scene, key);
    if (found.empty()) {
        throw std::out_of_range(fmt::format("the scene has no object with the id {}", key.id));
    }
    const std::size_t first = scene.objects().place_of(*found.front()).layer;
    if (const std::size_t last = scene.objects().place_of(*found.back()).layer; first != last) {
        throw std::invalid_argument(
            fmt::format("the layers {} and {} each have an object with the id {}; say which",
                        quote(scene.layers[first].name), quote(scene.layers[last].name), key.id));
    }
    return *found.front();
}

/// Puts `object` in a place, after a change whose position is in the whole picture.
void put_changed(SceneState& scene, ObjectPlace place, const MapObject& object,
                 ObjectChange change) {
    require(!change.size || !(std::min(change.size->x, change.size->y) < 0),
            "an object's width and height must not be negative");
    if (const std::optional<Vec2> position = change.position) {
        change.position = scene.placer.stated_position(*position, scene.layers[place.layer].offset);
    }
    put_object(scene, place,
               std::make_shared<const MapObject>(changed(scene, place, object, change)));
}

}  // namespace

std::int64_t first_free_object_id(const Map& map) {
    std::int64_t next = 1;
    const auto reach = [&](std::int64_t id) {
        next = id <= limits::coordinate + 1 ? std::max(next, id) : next;
    };
    reach(map.next_object_id.value_or(1));
    for_each_layer(map.layers, [&](const Layer& layer) {
        reach(layer.next_object_id.value_or(1));
        for (const MapObject& object : layer.objects) {
            reach(std::min(object.id, limits::coordinate + 1) + 1);
        }
    });
    return next;
}

std::shared_ptr<const Map> with_object_ids(std::shared_ptr<const Map> map) {
    std::unordered_set<std::int64_t> taken{0};
    bool lacks_ids = false;
    for_each_layer(map->layers, [&](const Layer& layer) {
        for (const MapObject& object : layer.objects) {
            lacks_ids |= !taken.insert(object.id).second;
        }
    });
    if (!lacks_ids || map->kind != MapKind::tiled) {
        return map;
    }
    taken = {0};
    const auto numbered = std::make_shared<Map>(*map);
    std::int64_t next = first_free_object_id(*map);
    for_each_layer(numbered->layers, [&](Layer& layer) {
        for (MapObject& object : layer.objects) {
            object.id = taken.insert(object.id).second ? object.id : next++;
        }
    });
    return numbered;
}

const MapObject* loaded_object(const SceneState& scene, ObjectPlace place) noexcept {
    const std::vector<MapObject>& objects = scene.layers[place.layer].layer->objects;
    return place.number < std::ssize(objects) ? &objects[place.number] : nullptr;
}

std::vector<const MapObject*> objects_with(const SceneState& scene, ObjectKey key) {
    const ObjectTable& table = scene.objects();
    std::vector<const MapObject*> found = table.find(ObjectTable::By::id, std::to_string(key.id));
    std::erase_if(found, [&](const MapObject* object) {
        return key.layer && table.place_of(*object).layer != key.layer;
    });
    return found;
}

MapObject changed(const SceneState& scene, ObjectPlace place, MapObject object,
                  const ObjectChange& change) {
    check_numbers(change);
    if (change.tile) {
        set_tile(scene, loaded_object(scene, place), object, *change.tile);
    }
    object.position = change.position.value_or(object.position);
    object.visible = change.visible.value_or(object.visible);
    object.size = change.size.value_or(object.size);
    object.rotation = change.rotation.value_or(object.rotation);
    object.opacity = change.opacity ? std::clamp(*change.opacity, 0.0, 1.0) : object.opacity;
    object.name = change.name.value_or(object.name);
    object.class_name = change.class_name.value_or(object.class_name);
    object.points = change.points.value_or(object.points);
    const bool lacks_shape =
        change.points && !object.points.empty() && object.shape != ShapeKind::polyline;
    object.shape = change.shape.value_or(lacks_shape ? ShapeKind::polygon : object.shape);
    require(change.shape != ShapeKind::tile, "give an object a tile, not the shape 'tile'");
    for (const Property& property : change.properties) {
        set_property(object.properties, property);
    }
    if (scene.map.project && (change.class_name || change.tile || !change.properties.empty())) {
        ClassDefaults(*scene.map.project, limits::class_defaults)
            .renew(object, object.tile ? scene.catalog.entry(tile_of(*object.tile)) : nullptr);
    }
    if (scene.placer.rules.places_by_rectangle) {
        fit_to_clip_map(object);
    }
    return object;
}

void put_object(SceneState& scene, ObjectPlace place, std::shared_ptr<const MapObject> object) {
    if (!object && loaded_object(scene, place) == nullptr) {
        return revert_object(scene, place);
    }
    show_object(scene, place, object.get());
    scene.bound_layers[place.layer].edits.objects[place.number] = std::move(object);
}

void revert_object(SceneState& scene, ObjectPlace place) {
    show_object(scene, place, loaded_object(scene, place));
    scene.bound_layers[place.layer].edits.objects.erase(place.number);
}

void index_outlines(SceneState& scene, std::size_t layer) {
    if (scene.bound_layers[layer].outlines) {
        return;
    }
    AreaIndex& outlines = scene.bound_layers[layer].outlines.emplace();
    const ObjectTable& table = scene.objects();
    for (const MapObject* object : table.all()) {
        if (const ObjectPlace place = table.place_of(*object); place.layer == layer) {
            outlines.add(outline_area(scene, *object), place.number);
        }
    }
}

std::int64_t add_object(SceneState& scene, std::size_t layer, const ObjectChange& fields) {
    scene.require_layer(layer, LayerKind::object);
    const std::int64_t id = scene.next_object_id;
    require(id < limits::coordinate, "the map has used up its 2^31 object ids");
    put_changed(scene, {layer, ObjectPlace::first_added + id}, {.id = id}, fields);
    return scene.next_object_id++;
}

void set_object(SceneState& scene, ObjectKey key, const ObjectChange& change) {
    const MapObject& object = only_object_with(scene, key);
    put_changed(scene, scene.objects().place_of(object), object, change);
}

void remove_object(SceneState& scene, ObjectKey key) {
    put_object(scene, scene.objects().place_of(only_object_with(scene, key)), nullptr);
}

}  // namespace tilereel
