#pragma once

#include <functional>

#include "runtime/anim/track.hpp"
#include "tilereel/scene.hpp"

// What a scene's tiles play over all time, for a tool that needs more than Scene::inspect() gives.
namespace tilereel {

/// How long the longest of the scene's animations takes to play once, in milliseconds.
[[nodiscard]] double longest_pass(const Scene& scene);

/// Calls visit(track, bounds) for each visible cell and tile object in `area`, bottom first. Both
/// rectangles are in the whole picture.
void for_each_tile_in(const Scene& scene, const Rect& area,
                      const std::function<void(const Track&, const Rect&)>& visit);

}  // namespace tilereel
