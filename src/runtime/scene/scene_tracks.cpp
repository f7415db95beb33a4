#include "runtime/scene/scene_tracks.hpp"

#include <algorithm>

#include "runtime/scene/scene_state.hpp"

namespace tilereel {

double longest_pass(const Scene& scene) {
    const BoundTiles& tiles = SceneState::of(scene)->bound_tiles;
    double longest = 0;
    for (BoundId id = 0; id < tiles.size(); ++id) {
        if (const auto& sequence = tiles[id].track.sequence) {
            longest = std::max(longest, sequence->timeline.total());
        }
    }
    return longest;
}

void for_each_tile_in(const Scene& scene, const Rect& area,
                      const std::function<void(const Track&, const Rect&)>& visit) {
    const SceneState& state = *SceneState::of(scene);
    for (const SceneItem& item : state.items_in(area)) {
        if (const BoundTile& bound = state.bound_tiles[item.bound]; bound.cell) {
            visit(bound.track, item.bounds);
        }
    }
}

}  // namespace tilereel
