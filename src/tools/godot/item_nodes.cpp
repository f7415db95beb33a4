#include "tools/godot/item_nodes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/model/text.hpp"
#include "runtime/scene/off_grid_items.hpp"
#include "tools/godot/colliders.hpp"
#include "tools/godot/literals.hpp"
#include "tools/godot/sprite_nodes.hpp"

namespace tilereel::godot {
namespace {

Vec2 middle_of(const Shape& shape) {
    const Bounds box = shape.bounds();
    return {box.x + box.width / 2, box.y + box.height / 2};
}

bool is_upright_rectangle(const Shape& shape) {
    const std::vector<Vec2>& corners = shape.outline;
    const Bounds box = shape.bounds();
    return corners.size() == 4 && box.width > 0 && box.height > 0 && corners[0].y == corners[1].y &&
           corners[1].x == corners[2].x && corners[2].y == corners[3].y &&
           corners[3].x == corners[0].x && shape.kind != ShapeKind::polyline;
}

/// Adds collision shapes to a body or an area that lies at `origin` in the shapes' pixels.
void add_shape_nodes(NodeTree& tree, const std::string& parent, const std::vector<Shape>& shapes,
                     Vec2 origin, bool is_disabled = false) {
    NodeLabel label{"Shape"};
    const auto start = [&](std::string_view type) {
        ++label.id;
        tree.add(parent, label, type);
        if (is_disabled) {
            tree.set("disabled", "true");
        }
    };
    for (const Shape& given : shapes) {
        const Shape shape = given.transformed({Vec2{} - origin});
        if (is_upright_rectangle(shape)) {
            const Bounds box = shape.bounds();
            start("CollisionShape2D");
            tree.set_position(middle_of(shape));
            tree.set("shape", tree.rectangle({box.width, box.height}));
            continue;
        }
        for (const Polygon& polygon : solid_polygons(shape)) {
            start("CollisionPolygon2D");
            tree.set("polygon", points_of(polygon));
        }
    }
}

class ObjectWriter {
public:
    ObjectWriter(const SceneTarget& target, std::size_t layer, const std::string& parent)
        : target_(target),
          scene_(target.level.scene),
          tree_(target.tree),
          layer_(layer),
          parent_(parent),
          origin_(to_vec(scene_.bound_layers[layer].origin)) {}

    void run() {
        const Layer& layer = *scene_.layers[layer_].layer;
        std::vector<const MapObject*> objects;
        std::vector<NodeLabel> labels;
        for (const MapObject& object : layer.objects) {
            objects.push_back(&object);
            labels.push_back(label_for(object));
        }
        tree_.name_children(parent_, std::move(labels));
        if (layer.y_sort) {
            std::ranges::stable_sort(objects, {},
                                     [](const MapObject* object) { return object->position.y; });
        }
        for (const MapObject* object : objects) {
            if (object->tile) {
                add_tile_object(*object, {layer_, object - layer.objects.data()});
            } else {
                add_outline(*object);
            }
        }
    }

private:
    [[nodiscard]] NodeLabel label_for(const MapObject& object) const {
        const std::string& kind = scene_.index().class_of(object);
        return {trim(object.name).empty()
                    ? fmt::format("{}_{}", kind.empty() ? "Object" : kind, object.id)
                    : object.name,
                object.id};
    }

    std::string start(const MapObject& object, std::string_view type) {
        const MapIndex& index = scene_.index();
        const std::string& kind = index.class_of(object);
        std::string path = tree_.add(parent_, label_for(object), type, kind);
        tree_.set_position(index.position_of(object) - origin_);
        if (!object.visible) {
            tree_.set("visible", "false");
        }
        if (const double opacity = opacity_of(object); opacity != 1) {
            tree_.set("modulate", color_of(SpriteStyle{}.tint, opacity));
        }
        tree_.set("metadata/id", std::to_string(object.id));
        tree_.set("metadata/name", string_of(object.name));
        tree_.set("metadata/class", string_of(kind));
        tree_.set("metadata/properties", dictionary_of(index.properties_of(object)));
        tree_.set("metadata/size", vector_of(object.size));
        tree_.set("metadata/rotation_degrees", float_of(object.rotation));
        return path;
    }

    void add_outline(const MapObject& object) {
        const Shape shape = scene_.index().shape_of(object);
        const Vec2 position = scene_.index().position_of(object);
        const bool is_solid = scene_.layers[layer_].collides;
        const bool is_point = solid_polygons(shape).empty();
        const std::string path =
            start(object, is_point ? "Marker2D" : (is_solid ? "StaticBody2D" : "Area2D"));
        if (object.shape == ShapeKind::polygon || object.shape == ShapeKind::polyline) {
            tree_.set("metadata/points", points_of(shape.transformed({Vec2{} - position}).outline));
        }
        if (object.shape == ShapeKind::text) {
            tree_.set("metadata/text", string_of(object.text.text));
            target_.level.warn(
                fmt::format("the text objects of {} are not drawn",
                            quote(scene_.layers[layer_].name)),
                "to show one, give its node a Label with the node's metadata 'text'");
        }
        add_shape_nodes(tree_, path, {shape}, position, is_solid && !object.visible);
    }

    void add_tile_object(const MapObject& object, ObjectPlace place) {
        const std::string path = start(object, "Node2D");
        tree_.set("y_sort_enabled", "true");
        MapObject shown = object;  // A game may show a hidden object, so it needs its sprite too.
        shown.visible = true;
        const std::optional<OffGridItem> item = object_item(scene_, place, shown);
        const Vec2 position = scene_.index().position_of(object) - origin_;
        std::vector<Shape> shapes;
        if (scene_.layers[layer_].collides) {
            shapes.push_back(scene_.index().shape_of(object).transformed({Vec2{} - origin_}));
        }
        if (item && scene_.bound_tiles[item->bound].cell) {
            const BoundTile& bound = scene_.bound_tiles[item->bound];
            const std::vector<Collider> colliders =
                colliders_at_start(target_.level, bound.track, scene_.styles[bound.style]);
            for (const Collider& collider : colliders) {
                shapes.push_back(collider.shape.transformed({to_vec(item->position)}));
            }
            for (const Property& property : description_of(colliders)) {
                tree_.set("metadata/" + property.name, variant_of(property.value));
            }
        }
        if (item) {
            add_sprite_nodes(target_, *item, path, position, {"Sprite", 1});
        }
        if (!shapes.empty()) {
            add_shape_nodes(tree_, tree_.add(path, {"Body"}, "StaticBody2D"), shapes, position,
                            !object.visible);
        }
    }

    const SceneTarget& target_;
    SceneState& scene_;
    NodeTree& tree_;
    std::size_t layer_;
    const std::string& parent_;
    Vec2 origin_;
};

Shape outline_in_picture(const Layout& layout, Point cell) {
    return layout.outline_of(cell).transformed({Vec2{} - to_vec(corner(layout.picture()))});
}

}  // namespace

void add_object_nodes(const SceneTarget& target, std::size_t layer, const std::string& parent) {
    ObjectWriter(target, layer, parent).run();
}

void add_image_nodes(const SceneTarget& target, std::size_t layer, const std::string& parent) {
    NodeLabel label{"Image"};
    for (const OffGridItem& item : target.level.scene.bound_layers[layer].off_grid) {
        ++label.id;
        add_sprite_nodes(target, item, parent, {}, label);
    }
}

void add_link_nodes(const SceneTarget& target) {
    const Layout& layout = target.level.scene.layout;
    const MapLinks links = links_of(target.level.scene.map);
    NodeTree& tree = target.tree;
    std::map<std::string, std::vector<Shape>> doors;
    for (const Door& door : links.doors) {
        doors[door.to].push_back(outline_in_picture(layout, door.cell));
    }
    const std::string of_doors = doors.empty() ? "" : tree.add(".", {"Doors"}, "Node2D");
    for (const auto& [to, cells] : doors) {
        const std::string path = tree.add(of_doors, {to}, "Area2D", "door");
        tree.set_position(middle_of(cells[0]));
        tree.set("metadata/to", string_of(to));
        tree.set("metadata/scene", string_of(to + ".tscn"));
        add_shape_nodes(tree, path, cells, middle_of(cells[0]));
    }
    const std::string of_arrivals =
        links.arrivals.empty() ? "" : tree.add(".", {"Arrivals"}, "Node2D");
    for (const Arrival& arrival : links.arrivals) {
        tree.add(of_arrivals, {arrival.from}, "Marker2D", "arrival");
        tree.set_position(middle_of(outline_in_picture(layout, arrival.cell)));
        tree.set("metadata/from", string_of(arrival.from));
        tree.set("metadata/facing", string_of(arrival.position));
        tree.set("metadata/is_default", variant_of(arrival.is_default));
    }
}

}  // namespace tilereel::godot
