#include "runtime/scene/scene_state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "runtime/model/sorting.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"
#include "runtime/scene/cell_edits.hpp"
#include "runtime/scene/object_edits.hpp"
#include "runtime/scene/terrains.hpp"
#include "runtime/scene/tile_colliders.hpp"

namespace tilereel {

struct SceneState::Loaded : LoadedMap {
    using LoadedMap::LoadedMap;

    const std::vector<TileId> first_gids = first_gids_of(*map);
    Lazy<TileColliders> colliders;
    Lazy<Terrains> terrains;
};

SceneState::SceneState(std::shared_ptr<const Map> loaded_map, const ClipSet& clips,
                       const SceneOptions& scene_options)
    : loaded_(std::make_shared<Loaded>(with_object_ids(std::move(loaded_map)))),
      map(*loaded_->map),
      catalog(loaded_->catalog),
      layout(loaded_->layout),
      placer(loaded_->placer),
      first_gids(loaded_->first_gids),
      options(scene_options),
      sources(map.sources),
      first_added_id(first_free_object_id(map)),
      binder_(catalog, clips, map.file) {
    take_clips(clips);
    bind_layers(*this);
}

SceneState::Indexed::Indexed(const std::shared_ptr<Loaded>& loaded,
                             const std::vector<LayerInfo>& layers)
    : table(std::make_shared<ObjectTable>(loaded)) {
    table->placements.assign(layers.begin(), layers.end());
}

const MapIndex& SceneState::index() const { return indexed_.get(loaded_, layers).index; }
const ObjectTable& SceneState::objects() const { return *indexed_.get(loaded_, layers).table; }
ObjectTable& SceneState::objects() { return *indexed_.get(loaded_, layers).table; }
const TileColliders& SceneState::tile_colliders() const { return loaded_->colliders.get(catalog); }
const Terrains& SceneState::terrains() const { return loaded_->terrains.get(map); }

void SceneState::follow_placement(std::size_t layer) noexcept {
    if (const Indexed* indexed = indexed_.if_made()) {
        indexed->table->placements[layer] = static_cast<const LayerPlacement&>(layers[layer]);
    }
}

void SceneState::take_clips(const ClipSet& clips) {
    clips_ = std::make_shared<const ClipSet>(clips);
    for (const std::filesystem::path& sidecar : clips_->sidecars) {
        if (std::find(sources.begin(), sources.end(), sidecar) == sources.end()) {
            sources.push_back(sidecar);
        }
    }
}

void SceneState::set_clips(const ClipSet& clips) {
    binder_ = Binder(catalog, clips, map.file);
    take_clips(clips);
    own_warnings_.clear();
    warning_places_.clear();
    ++revision;
    ++clips_revision;
    bound_tiles.rebind(binder_);
}

Diagnostics SceneState::warnings() const {
    Diagnostics all = clips_->warnings;
    const Diagnostics& of_binder = binder_.warnings();
    for (std::size_t own = 0, next = 0; own < own_warnings_.size() || next < of_binder.size();) {
        const bool is_own = own < own_warnings_.size() && warning_places_[own] <= next;
        all.push_back(is_own ? own_warnings_[own++] : of_binder[next++]);
    }
    return all;
}

void SceneState::warn_once(Diagnostic warning) {
    if (std::ranges::find(own_warnings_, warning.message, &Diagnostic::message) ==
        own_warnings_.end()) {
        add_warning(own_warnings_, std::move(warning));
        warning_places_.resize(own_warnings_.size(), binder_.warnings().size());
    }
}

std::size_t SceneState::drawn_layer(std::string_view name) const noexcept {
    const auto is_it = [&](const LayerInfo& layer) { return layer.is_drawn && layer.name == name; };
    return std::ranges::find_if(layers, is_it) - layers.begin();
}

void SceneState::require_layer(std::size_t layer, LayerKind kind) const {
    if (layer >= layers.size()) {
        throw std::out_of_range(fmt::format("the scene has no layer {}", layer));
    }
    if (layers[layer].kind != kind) {
        throw std::invalid_argument(fmt::format("{} is not {}", quote(layers[layer].name),
                                                kind == LayerKind::tile
                                                    ? "a tile layer, so it has no cells"
                                                    : "an object layer, so it holds no objects"));
    }
}

StyleId SceneState::colored(std::size_t layer, SpriteStyle style, double own_opacity,
                            bool is_passing) {
    const Apartness apartness = bound_layers[layer].apartness;
    StyleUse use{.varies = apartness == Apartness::colored, .is_passing = is_passing};
    if (apartness != Apartness::shared) {
        use.layer = static_cast<std::uint32_t>(layer);
    }
    use.own_opacity = use.varies ? own_opacity : 1;
    style.blend.mode = bound_layers[layer].blend_mode;
    const LayerColor color{layers[layer].tint, layers[layer].opacity};
    (use.varies ? LayerColor{} : color).paint(style, own_opacity);
    return styles.intern(style, use);
}

BoundTile SceneState::bind(std::size_t layer, const Cell& cell, StyleId style) {
    const Rect& bounds = styles.bounds(style);
    Coord& longest_side = bound_layers[layer].longest_side;
    longest_side = std::max({longest_side, bounds.width, bounds.height});
    bound_layers[layer].may_lack_pictures |= !catalog.picture(tile_of(cell));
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
    return bound_tiles.add(std::move(bound));
}

const Cell* SceneState::cell_at(std::size_t layer, Point cell) const noexcept {
    const BoundId* id = bound_layers[layer].grid.at(cell);
    if (id == nullptr) {
        return nullptr;
    }
    const std::optional<Cell>& painted = bound_tiles[*id].cell;
    return painted ? &*painted : nullptr;
}

Color SceneState::varying_tint(std::size_t layer) const noexcept {
    SpriteStyle style;
    if (bound_layers[layer].apartness == Apartness::colored) {
        LayerColor{layers[layer].tint, layers[layer].opacity}.paint(style, 1);
    }
    return style.tint;
}

Point SceneState::origin_in_view(std::size_t layer, Size view, Vec2 camera,
                                 bool parallax) const noexcept {
    Vec2 shift = Vec2{} - camera;
    if (parallax) {
        const Vec2 centre = camera + to_vec(Size{view.width / 2, view.height / 2}) +
                            to_vec(corner(layout.picture())) - map.parallax_origin;
        const Vec2 factor = layers[layer].parallax;
        shift = shift + Vec2{(1 - factor.x) * centre.x, (1 - factor.y) * centre.y};
    }
    return bound_layers[layer].origin + Point{floor_coord(shift.x), floor_coord(shift.y)};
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
    std::vector<std::pair<double, std::size_t>> feet;  // Of the items that wait to be sorted.
    PlacementFinder finder(*this);
    auto sorted = sorted_layers.begin();
    for (std::size_t layer = 0; layer < bound_layers.size(); ++layer) {
        const bool sorts = sorted != sorted_layers.end() && sorted->first <= layer;
        const Point origin = bound_layers[layer].origin;
        const auto add = [&](const Placement& placed) {
            const BoundTile& bound = bound_tiles[placed.bound];
            const Point position = placed.position + origin;
            if (sorts) {
                feet.emplace_back(placed.foot(bound_tiles) + to_vec(origin).y, feet.size());
            }
            items.push_back({position, moved(styles.bounds(bound.style), position), layer,
                             placed.cell, placed.bound, bound.track.phase_at(placed.cell)});
        };
        if (shows(layer)) {
            finder.for_each(layer, moved(area, Point{} - origin), add);
        }
        if (sorts && sorted->last == layer + 1) {
            const std::vector<SceneItem> unsorted(items.end() - std::ssize(feet), items.end());
            sort_compactly(feet);
            std::ranges::transform(feet, items.end() - std::ssize(feet),
                                   [&](const auto& foot) { return unsorted[foot.second]; });
            feet.clear();
            ++sorted;
        }
    }
    return items;
}

}  // namespace tilereel
