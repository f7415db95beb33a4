#pragma once

#include <map>
#include <span>
#include <vector>

#include "runtime/scene/triggered_clips.hpp"

namespace tilereel {

/// From the pixels of a tile's picture to those in which it is drawn at `position`.
[[nodiscard]] Affine as_drawn(const SpriteStyle& laid_out, Size picture, Point position);

/// The colliders of a map's tiles, ready to be placed wherever a scene shows those tiles.
class TileColliders {
public:
    explicit TileColliders(const TileCatalog& catalog);

    [[nodiscard]] std::vector<PlacedCollider> touching(const SceneState& scene, const Bounds& area,
                                                       const QueryOptions& options) const;
    /// The tile whose colliders count while `shown` is on show.
    [[nodiscard]] TileRef solid_tile(const Track& track, ShownTile shown) const;
    /// A tile's own colliders, in the pixels from the top left of its picture.
    [[nodiscard]] std::span<const Collider> of(TileRef tile) const noexcept {
        const auto found = colliders_.find(tile);
        return found != colliders_.end() ? std::span(found->second) : std::span<const Collider>();
    }
    /// Whether any collider reaches out of its tile.
    [[nodiscard]] bool overhangs() const noexcept { return overhang_ > 0; }

private:
    void add_tile_colliders(const SceneState& scene, std::size_t layer, const Bounds& area,
                            const QueryOptions& options, std::vector<PlacedCollider>& found) const;

    std::map<TileRef, std::vector<Collider>> colliders_;  // Only of the tiles that have any.
    double overhang_ = 0;  // The farthest that one reaches out of its tile, in sides of the tile.
};

}  // namespace tilereel
