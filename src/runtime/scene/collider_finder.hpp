#pragma once

#include <map>
#include <vector>

#include "runtime/scene/inspection.hpp"

namespace tilereel {

/// Places the colliders of a scene's tiles. The scene must outlive it.
class ColliderFinder {
public:
    explicit ColliderFinder(const Scene& scene);

    [[nodiscard]] std::vector<PlacedCollider> touching(const Bounds& area,
                                                       const RenderOptions& options);

private:
    /// The tile whose colliders count while `shown` is on show.
    [[nodiscard]] TileRef solid_tile(const Track& track, const ShownTile& shown) const;
    /// That of its picture, or its tileset's if it has none.
    [[nodiscard]] Size size_of(TileRef tile) const;

    const Scene* scene_;
    std::map<TileRef, std::vector<Collider>> colliders_;  // Of the tiles that have any.
    double overhang_ = 0;  // The farthest that one reaches out of its tile, in sides of the tile.
    PlacementFinder finder_{*scene_};
};

}  // namespace tilereel
