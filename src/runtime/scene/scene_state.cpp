#include "runtime/scene/scene_state.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "runtime/model/limits.hpp"
#include "runtime/scene/placement_finder.hpp"

namespace tilereel {

SpriteStyle Plane::colored(SpriteStyle style, double own_opacity) const noexcept {
    const auto faded = [&](double alpha) {
        return static_cast<std::uint8_t>(
            std::clamp<Coord>(round_coord(alpha * opacity * own_opacity), 0, 255));
    };
    style.tint = {tint.r, tint.g, tint.b, faded(tint.a)};
    style.blend = {blend_mode, blend_mode == BlendMode::add ? faded(255) : Blend{}.ceiling};
    return style;
}

Scene::Scene(const Map& map, const ClipSet& clips, const RendererOptions& options, Purpose purpose)
    : tilesets(map.tilesets),
      catalog(tilesets),
      layout(map),
      infinite(map.infinite),
      parallax_origin(map.parallax_origin),
      file(map.file),
      sources(map.sources),
      files(map.files),
      bound_tiles(catalog, layout, purpose),
      binder_(catalog, clips, file) {
    note_sidecars(clips);
    build_planes(*this, map, options);
}

void Scene::note_sidecars(const ClipSet& clips) {
    for (const std::filesystem::path& sidecar : clips.sidecars) {
        if (std::find(sources.begin(), sources.end(), sidecar) == sources.end()) {
            sources.push_back(sidecar);
        }
    }
    sidecar_warnings_ = clips.warnings;
}

void Scene::set_clips(const ClipSet& clips) {
    note_sidecars(clips);
    binder_ = Binder(catalog, clips, file);
    bound_tiles.rebind(binder_);
    checked_revision_ = 0;
}

void Scene::check_names(const PlaybackState& playback) {
    if (std::exchange(checked_revision_, playback.revision) == playback.revision) {
        return;
    }
    for (const auto& [name, index] : playback.layers.indexes) {
        binder_.check_played_layer(name, layers, false);
    }
    for (const auto& [name, index] : playback.clips.indexes) {
        binder_.check_played_clip(name);
    }
    for (const TriggerRoute& route : playback.triggers.routes()) {
        if (route.uses > 0) {
            binder_.check_played_layer(route.layer, layers, true);
            binder_.check_played_clip(route.clip);
            if (!route.next_clip.empty()) {
                binder_.check_played_clip(route.next_clip);
            }
        }
    }
}

Diagnostics Scene::warnings() const {
    Diagnostics all = sidecar_warnings_;
    all.insert(all.end(), binder_.warnings().begin(), binder_.warnings().end());
    return all;
}

BoundId Scene::add_bound(std::size_t layer, const Cell& cell, const SpriteStyle& style,
                         double opacity) {
    const StyleId colored = bound_tiles.bank().intern(planes[layer].colored(style, opacity));
    const Rect& bounds = bound_tiles.bank().bounds(colored);
    planes[layer].longest_side =
        std::max({planes[layer].longest_side, bounds.width, bounds.height});
    return bound_tiles.add({cell, layers[layer].name, colored, !layers[layer].visible}, binder_);
}

BoundId Scene::bound_id_for(std::size_t layer, const Cell& cell) {
    if (const std::optional<BoundId> known = cell_bindings_.find(layer, cell)) {
        return *known;
    }
    Plane& plane = planes[layer];
    const BoundId id = add_bound(layer, cell, layout.cell_style(cell, catalog));
    cell_bindings_.add(layer, cell, id);
    const double sort_origin =
        binder_.sort_origin(cell.properties, &cell).value_or(plane.sort_origin);
    bound_tiles.set_foot(id, to_vec(layout.cell_size()).y + sort_origin);
    plane.reach = unite(plane.reach, bound_tiles.bank().bounds(bound_tiles.get(id).style));
    plane.may_lack_pictures |= !catalog.picture(tile_of(cell));
    return id;
}

void Scene::set_cell(std::size_t layer, Point position, const std::optional<Cell>& cell) {
    if (layers.at(layer).kind != LayerKind::tile) {
        throw std::invalid_argument("only a tile layer has cells");
    }
    if (!grown({}, 2 * limits::coordinate).contains(position)) {
        throw std::out_of_range("a cell must lie within 2^32 of the origin");
    }
    BoundGrid& grid = planes[layer].grid;
    const BoundId* painted = grid.at(position);
    const std::optional<BoundId> old = painted != nullptr ? std::optional(*painted) : std::nullopt;
    if (cell) {
        const BoundId id = bound_id_for(layer, *cell);
        binder_.check_painted(bound_tiles.get(id).track);
        grid.set(position, id);
        cell_bindings_.paint(id);
    } else {
        grid.erase(position);
    }
    if (old) {
        cell_bindings_.unpaint(*old);
    }
}

bool Scene::is_plain_grid(std::size_t layer) const noexcept {
    const Rect cell = rect_at({}, layout.cell_size());
    return layout.is_orthogonal() && layers[layer].kind == LayerKind::tile &&
           unite(planes[layer].reach, cell) == cell;
}

Rect Scene::corners_near(std::size_t layer, const Rect& view) const noexcept {
    const Rect& reach = planes[layer].reach;
    if (reach.empty() || view.empty()) {
        return {};
    }
    return {view.x - reach.right() + 1, view.y - reach.bottom() + 1, view.width + reach.width - 1,
            view.height + reach.height - 1};
}

Rect Scene::cells_near(std::size_t layer, const Rect& view) const noexcept {
    return layout.cells_around(corners_near(layer, view));
}

std::vector<Figure> Scene::figures_in(const Rect& area) const {
    std::vector<Figure> figures;
    PlacementFinder finder(*this);
    for (std::size_t layer = 0; layer < planes.size(); ++layer) {
        if (!layers[layer].visible) {
            continue;
        }
        const Point origin = planes[layer].origin;
        finder.for_each(layer, moved(area, Point{} - origin), [&](const Placement& placed) {
            const BoundTile& bound = bound_tiles.get(placed.bound);
            const Point position = placed.position + origin;
            figures.push_back({position, moved(bound_tiles.bank().bounds(bound.style), position),
                               layer, placed.cell, placed.bound,
                               bound.track.phase_at(placed.cell)});
        });
    }
    return figures;
}

}  // namespace tilereel
