#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "runtime/scene/scene_state.hpp"

namespace tilereel {

/// The lowest id from which on no object of the map, or of its editor's past, has had one.
[[nodiscard]] std::int64_t first_free_object_id(const Map& map);
/// The map itself, or a copy of a Tiled map in which each missing or repeated id is a new one.
[[nodiscard]] std::shared_ptr<const Map> with_object_ids(std::shared_ptr<const Map> map);

/// The object that the file has in a place, or null for the place of an added one.
[[nodiscard]] const MapObject* loaded_object(const SceneState& scene, ObjectPlace place) noexcept;
/// The objects with the key's id, and in its layer if it has one, in file order.
[[nodiscard]] std::vector<const MapObject*> objects_with(const SceneState& scene, ObjectKey key);

/// `object`, which is or will be in `place`, after a change. The change's position is taken as
/// MapObject::position. Throws std::invalid_argument for a value that the map cannot hold.
[[nodiscard]] MapObject changed(const SceneState& scene, ObjectPlace place, MapObject object,
                                const ObjectChange& change);
/// Puts an object in a place, or empties that for null.
void put_object(SceneState& scene, ObjectPlace place, std::shared_ptr<const MapObject> object);
/// Gives a place back what the file has there.
void revert_object(SceneState& scene, ObjectPlace place);
/// Fills an object layer's `outlines`, unless it has them.
void index_outlines(SceneState& scene, std::size_t layer);

// These are the functions of Scene.
std::int64_t add_object(SceneState& scene, std::size_t layer, const ObjectChange& fields);
void set_object(SceneState& scene, ObjectKey key, const ObjectChange& change);
void remove_object(SceneState& scene, ObjectKey key);

}  // namespace tilereel
