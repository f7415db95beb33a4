#include "tools/godot/colliders.hpp"

#include <algorithm>

#include "runtime/scene/tile_colliders.hpp"

namespace tilereel::godot {

std::vector<Collider> colliders_at_start(Level& level, const Track& track,
                                         const SpriteStyle& style) {
    const SceneState& scene = level.scene;
    const TileColliders& all = scene.tile_colliders();
    const auto colliders_in = [&](std::int64_t frame) {
        const TileRef tile = all.solid_tile(track, {track.tile(frame)});
        std::vector<Collider> placed(all.of(tile).begin(), all.of(tile).end());
        for (Collider& collider : placed) {
            collider.shape =
                collider.shape.transformed(as_drawn(style, scene.catalog.size_of(tile), {}));
        }
        return placed;
    };
    std::vector<Collider> first = colliders_in(track.at(0, track.phase_at({})).index);
    for (std::int64_t frame = 0; frame < track.size(); ++frame) {
        if (!std::ranges::equal(colliders_in(frame), first, {}, &Collider::shape,
                                &Collider::shape)) {
            level.warn("the frames of " + scene.catalog.describe(track.base) +
                           " have different colliders, but Godot keeps those that it starts with",
                       "to change them during play, trigger a clip on the cell");
            break;
        }
    }
    return first;
}

Properties description_of(const std::vector<Collider>& colliders) {
    Value::Array listed;
    bool says_more = false;
    for (const Collider& collider : colliders) {
        says_more |= !collider.name.empty() || !collider.class_name.empty() ||
                     !collider.properties.empty() || collider.shape.kind == ShapeKind::point;
        Value properties = Value::Object{};
        for (const Property& property : collider.properties) {
            properties.set(property.name, property.value);
        }
        const auto [x, y, width, height] = collider.shape.bounds();
        listed.emplace_back(Value::Object{{"name", collider.name},
                                          {"class", collider.class_name},
                                          {"properties", properties},
                                          {"bounds", Value::Array{x, y, width, height}}});
    }
    return says_more ? Properties{{"colliders", listed}} : Properties{};
}

}  // namespace tilereel::godot
