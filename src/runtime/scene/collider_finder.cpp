#include "runtime/scene/collider_finder.hpp"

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

ColliderFinder::ColliderFinder(const Scene& scene) : scene_(&scene) {
    for (int index = 0; index < std::ssize(scene.tilesets); ++index) {
        for (const Tile& tile : scene.tilesets[index].tiles) {
            std::vector<Collider> own = colliders_of(scene.tilesets[index], tile);
            const Vec2 size = to_vec(size_of({index, tile.id}));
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

Size ColliderFinder::size_of(TileRef tile) const {
    const TilePicture picture = scene_->catalog.picture(tile);
    return picture ? picture.source.size() : scene_->tilesets[tile.tileset].tile_size;
}

TileRef ColliderFinder::solid_tile(const Track& track, const ShownTile& shown) const {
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

std::vector<PlacedCollider> ColliderFinder::touching(const Bounds& area,
                                                     const RenderOptions& options) {
    const double time = options.time.count();
    if (!std::isfinite(time) || !std::isfinite(area.x + area.y + area.width + area.height)) {
        throw std::invalid_argument("the time and the area must be finite");
    }
    const PlaybackState* playback =
        options.playback != nullptr ? &PlaybackState::of(*options.playback) : nullptr;
    std::vector<PlacedCollider> found;
    const std::size_t last = std::min(options.layers.last, scene_->layers.size());
    for (std::size_t layer = options.layers.first; layer < last && !colliders_.empty(); ++layer) {
        if (scene_->layers[layer].kind == LayerKind::image) {
            continue;
        }
        const Plane& plane = scene_->planes[layer];
        const double margin = 2 + 2 * overhang_ * static_cast<double>(plane.longest_side);
        const Rect around = intersect(pixels_around(area, margin), grown({}, Coord{1} << 54));
        finder_.for_each(
            layer, moved(around, Point{} - plane.origin), [&](const Placement& placement) {
                const BoundTile& bound = scene_->bound_tiles.get(placement.bound);
                const TileRef tile =
                    solid_tile(bound.track, shown_tile(*scene_, layer, placement, time, playback));
                const auto own = colliders_.find(tile);
                if (!bound.cell || own == colliders_.end()) {
                    return;
                }
                const Affine placing = as_drawn(scene_->bound_tiles.bank().style(bound.style),
                                                size_of(tile), placement.position + plane.origin);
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
