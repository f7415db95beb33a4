#include "tilereel/scene.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "runtime/model/limits.hpp"
#include "runtime/scene/cell_edits.hpp"
#include "runtime/scene/layer_edits.hpp"
#include "runtime/scene/object_edits.hpp"
#include "runtime/scene/playback_checker.hpp"
#include "runtime/scene/scene_changes.hpp"
#include "runtime/scene/terrain_edits.hpp"
#include "runtime/scene/tile_colliders.hpp"
#include "runtime/scene/triggered_clips.hpp"

namespace tilereel {

Scene::Scene(std::shared_ptr<Slot> slot) noexcept : slot_(std::move(slot)) {}
Scene::Scene(SharedMap map) : Scene(ClipSet{}, std::move(map), {}) {}
Scene::Scene(const ClipSet& clips, SharedMap map, const SceneOptions& options)
    : slot_(std::make_shared<Slot>()) {
    if (!map.map) {
        throw std::invalid_argument("a scene needs a map");
    }
    slot_->state = std::make_shared<SceneState>(std::move(map.map), clips, options);
}

Scene::Scene(const Scene& other)
    : slot_(std::make_shared<Slot>(Slot{std::make_shared<SceneState>(*other.slot_->state)})) {}
Scene::Scene(Scene&& other) noexcept = default;
Scene::~Scene() = default;

Scene& Scene::operator=(const Scene& other) {
    return this == &other ? *this : *this = Scene(other);
}

Scene& Scene::operator=(Scene&& other) noexcept {
    if (slot_ && other.slot_) {
        SceneState& next = *other.slot_->state;
        next.revision = std::max(next.revision, slot_->state->revision) + 1;
        slot_->state = other.slot_->state;
    } else {
        slot_ = std::move(other.slot_);
    }
    return *this;
}

const std::shared_ptr<SceneState>& SceneState::of(const Scene& scene) noexcept {
    return scene.slot_->state;
}

const Map& Scene::map() const noexcept { return slot_->state->map; }

Map Scene::to_map() const { return edited_map(*slot_->state); }
const ClipSet& Scene::clips() const noexcept { return slot_->state->clips(); }

const std::vector<std::filesystem::path>& Scene::sources() const noexcept {
    return slot_->state->sources;
}

Diagnostics Scene::warnings() const { return slot_->state->warnings(); }

Diagnostics Scene::check(const Playback& playback) const {
    PlaybackChecker checker;
    checker.check(*slot_->state, PlaybackState::of(playback));
    return checker.own_warnings();
}

Size Scene::size() const noexcept { return slot_->state->layout.picture().size(); }

Rect Scene::cell_rect(Point cell) const {
    if (!grown({}, 4 * limits::coordinate).contains(cell)) {
        throw std::out_of_range("a cell must lie within 2^33 of the origin");
    }
    const Layout& layout = slot_->state->layout;
    return rect_at(layout.corner_of(cell) - corner(layout.picture()), layout.cell_size());
}

Point Scene::cell_at(Vec2 point, std::optional<std::size_t> layer) const {
    if (!(std::abs(point.x) < 0x1p40 && std::abs(point.y) < 0x1p40)) {
        throw std::out_of_range("a point must lie within 2^40 of the origin");
    }
    const SceneState& state = *slot_->state;
    const Point origin =
        layer ? state.bound_layers.at(*layer).origin : Point{} - corner(state.layout.picture());
    return state.layout.cell_at(point - to_vec(origin));
}

const std::vector<LayerInfo>& Scene::layers() const noexcept { return slot_->state->layers; }

const LayerInfo* Scene::get_layer(std::string_view name) const noexcept {
    const auto found = std::ranges::find(layers(), name, &LayerInfo::name);
    return found == layers().end() ? nullptr : &*found;
}

std::optional<LayerRange> Scene::find_layer(std::string_view name) const noexcept {
    const std::vector<LayerInfo>& all = layers();
    if (const std::size_t index = slot_->state->drawn_layer(name); index < all.size()) {
        return LayerRange{index, index + 1};
    }
    for (const LayerInfo& group : all) {
        for (std::size_t first = group.index; group.name == name && first < group.end; ++first) {
            if (all[first].is_drawn) {
                return LayerRange{first, group.end};
            }
        }
    }
    std::optional<LayerRange> sorted;
    for (const LayerInfo& layer : all) {
        const Value* group = find_property(layer.layer->properties, sort_group_property);
        if (layer.is_drawn && group != nullptr && !name.empty() && group->text() == name) {
            sorted = {sorted ? sorted->first : layer.index, layer.end};
        }
    }
    return sorted;
}

std::optional<Cell> Scene::get_tile_at(std::size_t layer, Point cell) const {
    const BoundId* id = slot_->state->bound_layers.at(layer).grid.at(cell);
    return id != nullptr ? slot_->state->bound_tiles[*id].cell : std::nullopt;
}

CellGrid Scene::get_tiles(std::size_t layer) const {
    return edited_cells(*slot_->state, layers().at(layer).index);
}

std::vector<Gid> Scene::get_cells(std::size_t layer, const Rect& cells) const {
    return tilereel::get_cells(*slot_->state, layer, cells);
}

Gid Scene::gid_of(const Cell& cell) const noexcept { return tilereel::gid_of(*slot_->state, cell); }
std::optional<Cell> Scene::tile_of(Gid gid) const { return cell_of(*slot_->state, gid); }
const std::vector<std::string>& Scene::terrains() const { return slot_->state->terrains().names(); }

std::optional<std::string> Scene::get_terrain(std::size_t layer, Point cell) const {
    slot_->state->require_layer(layer, LayerKind::tile);
    const TerrainId found = terrain_at(*slot_->state, layer, cell);
    return found == no_terrain ? std::nullopt : std::optional(terrains()[found]);
}

std::optional<CellInfo> Scene::inspect(std::size_t layer, Point cell, Milliseconds time,
                                       const Playback* playback) const {
    const SceneState& state = *slot_->state;
    const BoundId* id = state.bound_layers.at(layer).grid.at(cell);
    std::optional<CellInfo> info;  // It is filled in place, since to move it costs as much again.
    if (id == nullptr) {
        return info;
    }
    const BoundTile& bound = state.bound_tiles[*id];
    const ShownTile shown =
        shown_tile(state, {{}, cell, *id}, time.count(), PlaybackState::of(playback));
    const Sequence* const playing =
        shown.triggered != nullptr ? shown.triggered : bound.track.sequence.get();
    CellInfo& found = info.emplace();
    if (bound.cell) {
        found.painted = *bound.cell;
    }
    if (playing != nullptr) {
        found.clip = playing->clip;
    }
    found.rule = shown.triggered != nullptr ? AnimationRule::clip : bound.track.rule;
    found.frame = shown.frame;
    found.frame_count = playing != nullptr ? playing->timeline.size() : 1;
    found.tileset = shown.tile.tileset;
    found.tile = shown.tile.tile;
    return info;
}

std::vector<PlacedCollider> Scene::colliders(const Bounds& area,
                                             const QueryOptions& options) const {
    return slot_->state->tile_colliders().touching(*slot_->state, area, options);
}

std::vector<EndedClip> Scene::ended_clips(const Playback& playback, Milliseconds from,
                                          Milliseconds to) const {
    return find_ended_clips(*slot_->state, PlaybackState::of(playback), from.count(), to.count());
}

const MapIndex& Scene::index() const { return slot_->state->index(); }

const std::vector<const MapObject*>& Scene::objects() const { return index().objects(); }

const MapObject* Scene::get_object(ObjectKey key) const {
    const std::vector<const MapObject*> found = objects_with(*slot_->state, key);
    return found.empty() ? nullptr : found.front();
}

const MapObject* Scene::get_object(std::string_view name) const {
    const std::vector<const MapObject*> named = index().objects_named(name);
    return named.empty() ? nullptr : named.front();
}

std::vector<const MapObject*> Scene::find_objects(const ObjectFilter& filter) const {
    if (!filter.name) {
        return filter.class_name ? index().objects_of_class(*filter.class_name) : objects();
    }
    std::vector<const MapObject*> named = index().objects_named(*filter.name);
    std::erase_if(named, [&](const MapObject* object) {
        return filter.class_name && index().class_of(*object) != filter.class_name;
    });
    return named;
}

void Scene::set_cell(std::size_t layer, Point position, const std::optional<Cell>& cell) {
    tilereel::set_cell(*slot_->state, layer, position, cell);
}

void Scene::set_gid(std::size_t layer, Point position, Gid gid) {
    tilereel::set_gid(*slot_->state, layer, position, gid);
}

void Scene::set_cells(std::size_t layer, const Rect& cells, std::span<const Gid> gids) {
    tilereel::set_cells(*slot_->state, layer, cells, gids);
}

void Scene::set_terrain(std::size_t layer, std::span<const Point> cells,
                        std::optional<std::string_view> terrain) {
    SceneState& state = *slot_->state;
    paint_terrain(state, layer, cells, terrain ? state.terrains().find(*terrain) : no_terrain);
}

std::int64_t Scene::add_object(std::size_t layer, const ObjectChange& fields) {
    return tilereel::add_object(*slot_->state, layer, fields);
}

void Scene::set_object(ObjectKey key, const ObjectChange& change) {
    tilereel::set_object(*slot_->state, key, change);
}

void Scene::remove_object(ObjectKey key) { tilereel::remove_object(*slot_->state, key); }

void Scene::set_layer(std::size_t layer, const LayerChange& change) {
    tilereel::set_layer(*slot_->state, layer, changed(layers().at(layer).own, change));
}

void Scene::set_layer_visible(std::size_t layer, bool visible) {
    force_visible(*slot_->state, layer, visible);
}

void Scene::set_clips(const ClipSet& clips) { slot_->state->set_clips(clips); }

}  // namespace tilereel
