#include "runtime/scene/scene_state.hpp"

#include <algorithm>
#include <mutex>
#include <stdexcept>
#include <utility>

#include "runtime/model/limits.hpp"
#include "runtime/model/warnings.hpp"
#include "runtime/scene/drawing_rules.hpp"
#include "runtime/scene/tile_colliders.hpp"

namespace tilereel {

struct SceneState::Loaded {
    explicit Loaded(std::shared_ptr<const Map> loaded_map)
        : map(std::move(loaded_map)), catalog(map->tilesets), layout(*map) {}

    const std::shared_ptr<const Map> map;
    const TileCatalog catalog;
    const Layout layout;
    std::once_flag has_index;
    std::unique_ptr<const MapIndex> index;
    std::once_flag has_colliders;
    std::unique_ptr<const TileColliders> colliders;
};

SceneState::SceneState(std::shared_ptr<const Map> loaded_map, const ClipSet& clips,
                       const SceneOptions& options)
    : loaded_(std::make_shared<Loaded>(std::move(loaded_map))),
      map(*loaded_->map),
      catalog(loaded_->catalog),
      layout(loaded_->layout),
      sources(map.sources),
      has_layer_opacity_(drawing_rules(map, options.parts).parts.layer_opacity),
      binder_(catalog, clips, map.file) {
    note_sidecars(clips);
    bind_layers(*this, options);
}

const MapIndex& SceneState::index() const {
    std::call_once(loaded_->has_index, [&] { loaded_->index = std::make_unique<MapIndex>(map); });
    return *loaded_->index;
}

const TileColliders& SceneState::tile_colliders() const {
    std::call_once(loaded_->has_colliders,
                   [&] { loaded_->colliders = std::make_unique<TileColliders>(catalog); });
    return *loaded_->colliders;
}

void SceneState::note_sidecars(const ClipSet& clips) {
    for (const std::filesystem::path& sidecar : clips.sidecars) {
        if (std::find(sources.begin(), sources.end(), sidecar) == sources.end()) {
            sources.push_back(sidecar);
        }
    }
    sidecar_warnings_ = clips.warnings;
}

void SceneState::set_clips(const ClipSet& clips) {
    note_sidecars(clips);
    binder_ = Binder(catalog, clips, map.file);
    ++revision;
    ++clips_revision;
    bound_tiles.rebind(binder_);
}

Diagnostics SceneState::warnings() const {
    Diagnostics all = sidecar_warnings_;
    append(all, binder_.warnings());
    return all;
}

std::size_t SceneState::drawn_layer(std::string_view name) const noexcept {
    const auto is_it = [&](const LayerInfo& layer) { return layer.is_drawn && layer.name == name; };
    return std::find_if(layers.begin(), layers.end(), is_it) - layers.begin();
}

StyleId SceneState::colored(std::size_t layer, SpriteStyle style, double own_opacity) {
    const Color tint = layers[layer].tint;
    const double opacity = has_layer_opacity_ ? layers[layer].opacity : 1;
    const BlendMode mode = bound_layers[layer].blend_mode;
    const auto faded = [&](double alpha) {
        return static_cast<std::uint8_t>(
            std::clamp<Coord>(round_coord(alpha * opacity * own_opacity), 0, 255));
    };
    style.tint = {tint.r, tint.g, tint.b, faded(tint.a)};
    style.blend = {mode, mode == BlendMode::add ? faded(255) : Blend{}.ceiling};
    return styles.intern(style);
}

BoundTile SceneState::bind(std::size_t layer, const Cell& cell, StyleId style) {
    const Rect& bounds = styles.bounds(style);
    Coord& longest_side = bound_layers[layer].longest_side;
    longest_side = std::max({longest_side, bounds.width, bounds.height});
    const bool quiet = !layers[layer].visible;
    return {cell, layer, style, quiet, binder_.bind(cell, quiet)};
}

BoundId SceneState::bound_id_for(std::size_t layer, const Cell& cell) {
    if (const std::optional<BoundId> known = bound_tiles.find(layer, cell)) {
        return *known;
    }
    BoundLayer& content = bound_layers[layer];
    BoundTile bound = bind(layer, cell, colored(layer, layout.cell_style(cell, catalog)));
    bound.foot = to_vec(layout.cell_size()).y +
                 binder_.sort_origin(cell.properties, &cell).value_or(content.sort_origin);
    content.reach = unite(content.reach, styles.bounds(bound.style));
    content.may_lack_pictures |= !catalog.picture(tile_of(cell));
    return bound_tiles.add_cell(std::move(bound));
}

void SceneState::set_cell(std::size_t layer, Point position, const std::optional<Cell>& cell) {
    if (layers.at(layer).kind != LayerKind::tile) {
        throw std::invalid_argument("only a tile layer has cells");
    }
    if (!grown({}, 2 * limits::coordinate).contains(position)) {
        throw std::out_of_range("a cell must lie within 2^32 of the origin");
    }
    ++revision;
    BoundGrid& grid = bound_layers[layer].grid;
    const BoundId* painted = grid.at(position);
    const std::optional<BoundId> old = painted != nullptr ? std::optional(*painted) : std::nullopt;
    if (cell) {
        const BoundId id = bound_id_for(layer, *cell);
        binder_.check_painted(bound_tiles[id].track);
        grid.set(position, id);
        bound_tiles.paint(id);
    } else {
        grid.erase(position);
    }
    if (old) {
        bound_tiles.unpaint(*old);
    }
}

bool SceneState::is_plain_grid(std::size_t layer) const noexcept {
    const Rect cell = rect_at({}, layout.cell_size());
    return layout.is_orthogonal() && layers[layer].kind == LayerKind::tile &&
           unite(bound_layers[layer].reach, cell) == cell;
}

Rect SceneState::corners_near(std::size_t layer, const Rect& view) const noexcept {
    const Rect& reach = bound_layers[layer].reach;
    if (reach.empty() || view.empty()) {
        return {};
    }
    return {view.x - reach.right() + 1, view.y - reach.bottom() + 1, view.width + reach.width - 1,
            view.height + reach.height - 1};
}

Rect SceneState::cells_near(std::size_t layer, const Rect& view) const noexcept {
    return layout.cells_around(corners_near(layer, view));
}

std::vector<SceneItem> SceneState::items_in(const Rect& area) const {
    std::vector<SceneItem> items;
    PlacementFinder finder(*this);
    for (std::size_t layer = 0; layer < bound_layers.size(); ++layer) {
        if (!shows(layer)) {
            continue;
        }
        const Point origin = bound_layers[layer].origin;
        finder.for_each(layer, moved(area, Point{} - origin), [&](const Placement& placed) {
            const BoundTile& bound = bound_tiles[placed.bound];
            const Point position = placed.position + origin;
            items.push_back({position, moved(styles.bounds(bound.style), position), layer,
                             placed.cell, placed.bound, bound.track.phase_at(placed.cell)});
        });
    }
    return items;
}

}  // namespace tilereel
