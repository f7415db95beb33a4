#include "runtime/scene/tile_colliders.hpp"

#include <stdexcept>

namespace tilereel {
namespace {

Rect pixels_around(const Bounds& area, double margin) {
    const Point first{floor_coord(area.x - margin), floor_coord(area.y - margin)};
    return {first.x, first.y, ceil_coord(area.x + area.width + margin) - first.x,
            ceil_coord(area.y + area.height + margin) - first.y};
}

/// From the pixels of a tile's picture to those of the whole picture.
Affine as_drawn(const SpriteStyle& laid_out, Size picture, Point position) {
    const SpriteStyle style = laid_out.fitted_to(picture);
    const Vec2 size = to_vec(picture);
    return {style.origin + to_vec(position),
            {style.across.x / size.x, style.across.y / size.x},
            {style.down.x / size.y, style.down.y / size.y}};
}

}  // namespace

TileColliders::TileColliders(const TileCatalog& catalog) {
    const std::vector<Tileset>& tilesets = catalog.tilesets();
    for (int index = 0; index < std::ssize(tilesets); ++index) {
        for (const Tile& tile : tilesets[index].tiles) {
            std::vector<Collider> own = colliders_of(tilesets[index], tile);
            const Vec2 size = to_vec(catalog.size_of({index, tile.id}));
            if (own.empty() || size.x <= 0 || size.y <= 0) {
                continue;
            }
            for (const Collider& collider : own) {
                const Bounds box = collider.shape.bounds();
                overhang_ = std::max({overhang_, -box.x / size.x, (box.x + box.width) / size.x - 1,
                                      -box.y / size.y, (box.y + box.height) / size.y - 1});
            }
            colliders_[{index, tile.id}] = std::move(own);
        }
    }
}

TileRef TileColliders::solid_tile(const Track& track, const ShownTile& shown) const {
    if (shown.triggered != nullptr || !track.sequence || !track.sequence->timeline.loops() ||
        colliders_.contains(shown.tile) || !colliders_.contains(track.base)) {
        return shown.tile;
    }
    for (std::int64_t frame = 0; frame < track.size(); ++frame) {
        if (track.tile(frame) != track.base && colliders_.contains(track.tile(frame))) {
            return shown.tile;
        }
    }
    return track.base;
}

std::vector<PlacedCollider> TileColliders::touching(const SceneState& scene, const Bounds& area,
                                                    const QueryOptions& options) const {
    const double time = options.time.count();
    if (!std::isfinite(time) || !std::isfinite(area.x + area.y + area.width + area.height)) {
        throw std::invalid_argument("the time and the area must be finite");
    }
    const PlaybackState* playback = PlaybackState::of(options.playback);
    PlacementFinder finder(scene);
    std::vector<PlacedCollider> found;
    const std::size_t last = std::min(options.layers.last, scene.layers.size());
    for (std::size_t layer = options.layers.first; layer < last && !colliders_.empty(); ++layer) {
        if (!scene.layers[layer].is_drawn || scene.layers[layer].kind == LayerKind::image) {
            continue;
        }
        const BoundLayer& bound_layer = scene.bound_layers[layer];
        const double margin = 2 + 2 * overhang_ * static_cast<double>(bound_layer.longest_side);
        const Rect around = intersect(pixels_around(area, margin), grown({}, Coord{1} << 54));
        finder.for_each(
            layer, moved(around, Point{} - bound_layer.origin), [&](const Placement& placement) {
                const BoundTile& bound = scene.bound_tiles[placement.bound];
                const TileRef tile =
                    solid_tile(bound.track, shown_tile(scene, placement, time, playback));
                const auto own = colliders_.find(tile);
                if (!bound.cell || own == colliders_.end()) {
                    return;
                }
                const Affine placing =
                    as_drawn(scene.styles[bound.style], scene.catalog.size_of(tile),
                             placement.position + bound_layer.origin);
                for (const Collider& collider : own->second) {
                    Shape shape = collider.shape.transformed(placing);
                    if (shape.touches(area)) {
                        found.push_back({{collider.id, collider.name, collider.class_name,
                                          collider.properties, std::move(shape)},
                                         layer,
                                         placement.own_cell(),
                                         placement.object(),
                                         tile.tileset,
                                         tile.tile});
                    }
                }
            });
    }
    return found;
}

}  // namespace tilereel
