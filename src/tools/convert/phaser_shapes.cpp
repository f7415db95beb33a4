// Collision shapes, which Phaser hands to a game as they stand in the file.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/json/json_writer.hpp"
#include "runtime/model/arithmetic.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/objects.hpp"
#include "tools/convert/phaser.hpp"

namespace tilereel {
namespace {

/// Null if the tile has none.
Value::Array* collider_trees(Tile& tile) {
    Value* group = tile.extra.find("objectgroup");
    Value* list = group != nullptr ? group->find("objects") : nullptr;
    return list != nullptr ? list->get<Value::Array>() : nullptr;
}

/// Without the noise in the last digits that sines and quotients leave.
Value length_value(double length) { return plain_number(std::round(length * 1e6) / 1e6); }

void set_position(Value& tree, Vec2 position) {
    tree.set("x", length_value(position.x));
    tree.set("y", length_value(position.y));
}

/// Makes `tree` a polygon, unless it is a point, a polyline or a text, which stay what they are.
void set_outline(Value& tree, const Shape& shape) {
    if (shape.outline.empty()) {
        return;
    }
    set_position(tree, shape.outline[0]);
    if (shape.kind == ShapeKind::point || shape.kind == ShapeKind::text) {
        return;
    }
    Value::Array points;
    for (const Vec2 at : shape.outline) {
        set_position(points.emplace_back(), at - shape.outline[0]);
    }
    tree.erase("ellipse");
    tree.erase("capsule");
    for (const char* key : {"width", "height", "rotation"}) {
        tree.set(key, 0);
    }
    tree.set(shape.kind == ShapeKind::polyline ? "polyline" : "polygon", std::move(points));
}

/// Whether a shape that `tree` gives by an upright box is still one after `affine`.
bool stays_upright(const Value& tree, ShapeKind kind, const Affine& affine) {
    const bool keeps_axes = (affine.across.y == 0 && affine.down.x == 0) ||
                            (affine.across.x == 0 && affine.down.y == 0);
    return keeps_axes && !tree["rotation"].truthy() && kind != ShapeKind::point &&
           kind != ShapeKind::polygon && kind != ShapeKind::polyline;
}

}  // namespace

void transform_colliders(Tile& tile, const Affine& affine) {
    Value::Array* trees = collider_trees(tile);
    if (trees == nullptr) {
        return;
    }
    const bool only_moves = affine.across == Affine{}.across && affine.down == Affine{}.down;
    if (only_moves && affine.origin == Vec2{}) {
        return;
    }
    const std::vector<Collider> colliders = colliders_of({}, tile);
    for (std::size_t index = 0; index < colliders.size(); ++index) {
        Value& tree = (*trees)[index];
        const Shape shape = colliders[index].shape.transformed(affine);
        if (only_moves) {
            set_position(tree, affine.apply({tree["x"].number().value_or(0),
                                             tree["y"].number().value_or(0)}));
        } else if (stays_upright(tree, shape.kind, affine)) {
            const Bounds box = shape.bounds();
            set_position(tree, {box.x, box.y});
            tree.set("width", length_value(box.width));
            tree.set("height", length_value(box.height));
        } else {
            set_outline(tree, shape);
        }
    }
}

void project_colliders_for_phaser(Map& map) {
    for (Tileset& tileset : map.tilesets) {
        const bool isometric =
            tileset.extra["grid"]["orientation"].text() == word_for(Orientation::isometric);
        for (Tile& tile : tileset.tiles) {
            Value::Array* trees = collider_trees(tile);
            if (trees == nullptr) {
                continue;
            }
            if (std::ranges::any_of(*trees,
                                    [](const Value& tree) { return tree["template"].truthy(); })) {
                warn_of_phaser(map,
                               fmt::format("Phaser does not read the templates of the collision "
                                           "shapes of tileset {}",
                                           quote(label_of(tileset))),
                               "detach them in Tiled");
            }
            const std::vector<Collider> colliders =
                isometric ? colliders_of(tileset, tile) : std::vector<Collider>{};
            for (std::size_t index = 0; index < colliders.size(); ++index) {
                set_outline((*trees)[index], colliders[index].shape);
            }
        }
        if (isometric) {  // Tiled would project the shapes a second time.
            tileset.extra.erase("grid");
        }
    }
}

}  // namespace tilereel
