// Collision shapes, which Phaser hands to a game as they stand in the file.

#include <algorithm>
#include <cmath>

#include "io/optional_keys.hpp"
#include "runtime/model/arithmetic.hpp"
#include "tilereel/objects.hpp"
#include "tools/convert/phaser.hpp"

namespace tilereel {
namespace {

/// Rounds a point to six decimals, which removes the error of sines and divisions.
Vec2 tidied(Vec2 point) {
    return {std::round(point.x * 1e6) / 1e6, std::round(point.y * 1e6) / 1e6};
}

/// Marks these keys to be saved even if they are 0, since Phaser has no defaults for them.
void state_keys(MapObject& object, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
        if (object.stated_keys != 0) {  // An object that was not loaded has all its keys saved.
            object.stated_keys |= key_bit(key);
        }
    }
}

void set_position(MapObject& object, Vec2 position) {
    object.position = tidied(position);
    state_keys(object, {"x", "y"});
}

void set_size(MapObject& object, Vec2 size) {
    object.size = tidied(size);
    state_keys(object, {"width", "height"});
}

/// Makes `object` a polygon, unless it is a point, a polyline or a text, which stay what they are.
void set_outline(MapObject& object, const Shape& shape) {
    if (shape.outline.empty()) {
        return;
    }
    set_position(object, shape.outline[0]);
    if (shape.kind == ShapeKind::point || shape.kind == ShapeKind::text) {
        return;
    }
    object.shape = shape.kind == ShapeKind::polyline ? ShapeKind::polyline : ShapeKind::polygon;
    object.points.clear();
    for (const Vec2 at : shape.outline) {
        object.points.push_back(tidied(at - shape.outline[0]));
    }
    set_size(object, {});
    object.rotation = 0;
    state_keys(object, {"rotation"});
}

/// Whether `object` fills an upright box, and still does after `affine`.
bool stays_upright(const MapObject& object, const Affine& affine) {
    const bool keeps_axes = (affine.across.y == 0 && affine.down.x == 0) ||
                            (affine.across.x == 0 && affine.down.y == 0);
    return keeps_axes && object.rotation == 0 && object.shape != ShapeKind::point &&
           object.shape != ShapeKind::polygon && object.shape != ShapeKind::polyline;
}

}  // namespace

void transform_colliders(Tile& tile, const Affine& affine) {
    const bool only_moves = affine.across == Affine{}.across && affine.down == Affine{}.down;
    if (only_moves && affine.origin == Vec2{}) {
        return;
    }
    const std::vector<Collider> colliders = colliders_of({}, tile);
    for (std::size_t index = 0; index < colliders.size(); ++index) {
        MapObject& object = tile.collision.objects[index];
        const Shape shape = colliders[index].shape.transformed(affine);
        if (only_moves) {
            set_position(object, affine.apply(object.position));
        } else if (stays_upright(object, affine)) {
            const Bounds box = shape.bounds();
            set_position(object, {box.x, box.y});
            set_size(object, {box.width, box.height});
        } else {
            set_outline(object, shape);
        }
    }
}

void project_colliders_for_phaser(Map& map) {
    for (Tileset& tileset : map.tilesets) {
        const bool isometric = tileset.collision_grid && tileset.collision_grid->isometric;
        for (Tile& tile : tileset.tiles) {
            std::vector<MapObject>& objects = tile.collision.objects;
            const std::vector<Collider> colliders =
                isometric ? colliders_of(tileset, tile) : std::vector<Collider>{};
            for (std::size_t index = 0; index < colliders.size(); ++index) {
                set_outline(objects[index], colliders[index].shape);
            }
        }
        if (isometric) {  // Tiled would project the shapes a second time.
            tileset.collision_grid.reset();
        }
    }
}

}  // namespace tilereel
