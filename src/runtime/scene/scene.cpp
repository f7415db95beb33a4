#include "tilereel/scene.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "runtime/model/limits.hpp"
#include "runtime/scene/playback_checker.hpp"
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
    return std::nullopt;
}

std::optional<Cell> Scene::get_tile_at(std::size_t layer, Point cell) const {
    const BoundId* id = slot_->state->bound_layers.at(layer).grid.at(cell);
    return id != nullptr ? slot_->state->bound_tiles[*id].cell : std::nullopt;
}

std::optional<CellInfo> Scene::inspect(std::size_t layer, Point cell, Milliseconds time,
                                       const Playback* playback) const {
    const SceneState& state = *slot_->state;
    const BoundId* id = state.bound_layers.at(layer).grid.at(cell);
    if (id == nullptr) {
        return std::nullopt;
    }
    const BoundTile& bound = state.bound_tiles[*id];
    const ShownTile shown =
        shown_tile(state, {{}, cell, *id}, time.count(), PlaybackState::of(playback));
    const Sequence* const playing =
        shown.triggered != nullptr ? shown.triggered : bound.track.sequence.get();
    return CellInfo{.painted = bound.cell.value_or(Cell{}),
                    .rule = shown.triggered != nullptr ? AnimationRule::clip : bound.track.rule,
                    .clip = playing != nullptr ? playing->clip : "",
                    .frame = shown.frame,
                    .frame_count = playing != nullptr ? playing->timeline.size() : 1,
                    .tileset = shown.tile.tileset,
                    .tile = shown.tile.tile};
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

const MapObject* Scene::get_object(std::int64_t id) const { return index().object_with_id(id); }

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
    slot_->state->set_cell(layer, position, cell);
}

void Scene::set_layer_visible(std::size_t layer, bool visible) {
    SceneState& state = *slot_->state;
    for (const std::size_t end = state.layers.at(layer).end; layer < end; ++layer) {
        state.layers[layer].visible = visible;
    }
    ++state.revision;
}

void Scene::set_clips(const ClipSet& clips) { slot_->state->set_clips(clips); }

}  // namespace tilereel
