#pragma once

#include <map>
#include <vector>

#include "runtime/scene/triggered_clips.hpp"

namespace tilereel {

/// The colliders of a map's tiles, ready to be placed wherever a scene shows those tiles.
class TileColliders {
public:
    explicit TileColliders(const TileCatalog& catalog);

    [[nodiscard]] std::vector<PlacedCollider> touching(const SceneState& scene, const Bounds& area,
                                                       const QueryOptions& options) const;

private:
    void add_tile_colliders(const SceneState& scene, std::size_t layer, const Bounds& area,
                            const QueryOptions& options, std::vector<PlacedCollider>& found) const;
    /// The tile whose colliders count while `shown` is on show.
    [[nodiscard]] TileRef solid_tile(const Track& track, const ShownTile& shown) const;

    std::map<TileRef, std::vector<Collider>> colliders_;  // Only of the tiles that have any.
    double overhang_ = 0;  // The farthest that one reaches out of its tile, in sides of the tile.
};

}  // namespace tilereel
