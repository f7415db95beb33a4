#include "runtime/scene/tile_colliders.hpp"

#include <stdexcept>

#include "runtime/model/sorting.hpp"

namespace tilereel {
namespace {

/// An area of the whole picture with a margin, in the pixels of a layer.
Rect pixels_around(const Bounds& area, double margin, const BoundLayer& layer) {
    const Point first{floor_coord(area.x - margin), floor_coord(area.y - margin)};
    const Rect around{first.x, first.y, ceil_coord(area.x + area.width + margin) - first.x,
                      ceil_coord(area.y + area.height + margin) - first.y};
    return moved(intersect(around, grown({}, Coord{1} << 54)), Point{} - layer.origin);
}

/// Adds the painted cells that touch `area`, row by row.
void add_solid_cells(const SceneState& scene, std::size_t layer, const Bounds& area,
                     std::vector<PlacedCollider>& found) {
    const BoundLayer& content = scene.bound_layers[layer];
    const Layout& layout = scene.layout;
    const Size cell = layout.cell_size();
    const Rect around = pixels_around(area, 1, content);
    const Rect cells = layout.is_orthogonal()
                           ? cells_touching(around, cell)
                           : grown(layout.cells_around(grown(around, cell.width + cell.height)), 1);
    std::vector<Point> painted;
    content.grid.for_each_cell(cells, [&](Point at, BoundId /*bound*/) { painted.push_back(at); });
    sort_by_rows(painted);
    for (const Point at : painted) {
        Shape shape = layout.outline_of(at).transformed({to_vec(content.origin)});
        if (const Cell* tile = scene.cell_at(layer, at); tile != nullptr && shape.touches(area)) {
            found.push_back(
                {{.shape = std::move(shape)}, layer, at, {}, tile->tileset, tile->tile});
        }
    }
}

/// Adds the visible objects that touch `area`, in file order.
void add_solid_objects(const SceneState& scene, std::size_t layer, const Bounds& area,
                       std::vector<PlacedCollider>& found) {
    const BoundLayer& content = scene.bound_layers[layer];
    std::vector<std::int64_t> numbers;
    if (content.outlines) {
        content.outlines->find(pixels_around(area, 1, content), numbers);
    }
    const MapIndex& index = scene.index();
    for (const std::int64_t number : numbers) {
        const MapObject& object = *scene.objects().at({layer, number});
        if (Shape shape = index.shape_of(object); shape.touches(area)) {
            const TileRef tile = object.tile ? tile_of(*object.tile) : TileRef{-1, -1};
            found.push_back({{0, object.name, index.class_of(object), index.properties_of(object),
                              std::move(shape)},
                             layer,
                             {},
                             object.id,
                             tile.tileset,
                             tile.tile});
        }
    }
}

}  // namespace

Affine as_drawn(const SpriteStyle& laid_out, Size picture, Point position) {
    const SpriteStyle style = laid_out.fitted_to(picture);
    const Vec2 size = to_vec(picture);
    return {style.origin + to_vec(position),
            {style.across.x / size.x, style.across.y / size.x},
            {style.down.x / size.y, style.down.y / size.y}};
}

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

TileRef TileColliders::solid_tile(const Track& track, ShownTile shown) const {
    shown.tile.frame = 0;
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
    std::vector<PlacedCollider> found;
    const std::size_t last = std::min(options.layers.last, scene.layers.size());
    for (std::size_t layer = options.layers.first; layer < last; ++layer) {
        const LayerInfo& info = scene.layers[layer];
        if (info.collides && info.kind == LayerKind::tile) {
            add_solid_cells(scene, layer, area, found);
        } else if (info.collides && info.kind == LayerKind::object) {
            add_solid_objects(scene, layer, area, found);
        }
        if (!colliders_.empty() && info.is_drawn && info.kind != LayerKind::image) {
            add_tile_colliders(scene, layer, area, options, found);
        }
    }
    return found;
}

void TileColliders::add_tile_colliders(const SceneState& scene, std::size_t layer,
                                       const Bounds& area, const QueryOptions& options,
                                       std::vector<PlacedCollider>& found) const {
    const BoundLayer& content = scene.bound_layers[layer];
    const double margin = 2 + 2 * overhang_ * static_cast<double>(content.longest_side);
    const auto add = [&](const Placement& placement) {
        const BoundTile& bound = scene.bound_tiles[placement.bound];
        const TileRef tile =
            solid_tile(bound.track, shown_tile(scene, placement, options.time.count(),
                                               PlaybackState::of(options.playback)));
        const auto own = colliders_.find(tile);
        if (!bound.cell || own == colliders_.end()) {
            return;
        }
        const Affine placing = as_drawn(scene.styles[bound.style], scene.catalog.size_of(tile),
                                        placement.position + content.origin);
        for (const Collider& collider : own->second) {
            if (Shape shape = collider.shape.transformed(placing); shape.touches(area)) {
                found.push_back({{collider.id, collider.name, collider.class_name,
                                  collider.properties, std::move(shape)},
                                 layer,
                                 placement.own_cell(),
                                 placement.object(),
                                 tile.tileset,
                                 tile.tile});
            }
        }
    };
    PlacementFinder(scene).for_each(layer, pixels_around(area, margin, content), add);
}

}  // namespace tilereel
