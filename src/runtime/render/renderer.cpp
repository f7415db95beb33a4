#include <stdexcept>
#include <utility>

#include "runtime/model/limits.hpp"
#include "runtime/render/pixel.hpp"
#include "runtime/render/renderer_state.hpp"

namespace tilereel {
namespace {

std::optional<CellInfo> inspect_cell(const Scene& scene, std::size_t layer, Point cell, double time,
                                     const PlaybackState* playback) {
    const BoundId* id = scene.planes.at(layer).grid.at(cell);
    if (id == nullptr) {
        return std::nullopt;
    }
    const BoundTile& bound = scene.bound_tiles.get(*id);
    const Track& track = bound.track;
    CellInfo info{bound.cell.value_or(Cell{}), track.rule,
                  track.sequence ? track.sequence->clip : ""};
    const double position =
        playback != nullptr ? playback->clock(bound.layer, info.clip).read(time).position : time;
    info.frame = track.at(position, track.phase_at(cell)).index;
    info.frame_count = track.size();
    TileRef shown = track.tile(info.frame);
    if (const std::optional<TriggeredFrame> triggered =
            playback != nullptr ? find_triggered_frame(scene, *playback, layer, cell, time)
                                : std::nullopt) {
        info.rule = AnimationRule::clip;
        info.clip = triggered->clip->clip;
        info.frame = triggered->index;
        info.frame_count = triggered->clip->timeline.size();
        shown = triggered->tile().tileset < 0 ? track.base : triggered->tile();
    }
    info.tileset = shown.tileset;
    info.tile = shown.tile;
    return info;
}

}  // namespace

TileLayerRenderer::TileLayerRenderer(const Map& map) : TileLayerRenderer(map, ClipSet{}) {}
TileLayerRenderer::TileLayerRenderer(const ClipSet& clips, const Map& map,
                                     const RendererOptions& options)
    : state_(std::make_unique<RendererState>(map, clips, options)) {}
TileLayerRenderer::TileLayerRenderer(TileLayerRenderer&& other) noexcept {
    *this = std::move(other);
}

TileLayerRenderer& TileLayerRenderer::operator=(TileLayerRenderer&& other) noexcept {
    if (this == &other) {
        return *this;
    }
    state_ = std::move(other.state_);
    if (place_) {
        *place_ = {state_ ? this : nullptr};
    }
    if (state_ && other.place_) {
        *other.place_ = {.moved_to = place()};
    }
    return *this;
}

TileLayerRenderer::~TileLayerRenderer() {
    if (place_) {
        place_->renderer = nullptr;
    }
}

const std::shared_ptr<TileLayerRenderer::Place>& TileLayerRenderer::place() {
    if (!place_) {
        place_ = std::make_shared<Place>(Place{state_ ? this : nullptr});
    }
    return place_;
}

std::uint64_t TileLayerRenderer::serial() const noexcept { return state_->serial; }

Diagnostics TileLayerRenderer::warnings() const { return state_->scene.warnings(); }

Size TileLayerRenderer::size() const noexcept { return state_->scene.layout.picture().size(); }

Rect TileLayerRenderer::cell_rect(Point cell) const {
    if (!grown({}, 4 * limits::coordinate).contains(cell)) {
        throw std::out_of_range("a cell must lie within 2^33 of the origin");
    }
    const Layout& layout = state_->scene.layout;
    return rect_at(layout.corner_of(cell) - corner(layout.picture()), layout.cell_size());
}

const std::vector<LayerInfo>& TileLayerRenderer::layers() const noexcept {
    return state_->scene.layers;
}

std::optional<LayerRange> TileLayerRenderer::find_layer(std::string_view name) const {
    const std::vector<LayerInfo>& all = layers();
    const auto in_group = [&](const LayerInfo& layer) {
        return std::find(layer.groups.begin(), layer.groups.end(), name) != layer.groups.end();
    };
    auto first = std::find_if(all.begin(), all.end(),
                              [&](const LayerInfo& layer) { return layer.name == name; });
    const bool is_group = first == all.end();
    if (is_group) {
        first = std::find_if(all.begin(), all.end(), in_group);
    }
    if (first == all.end()) {
        return std::nullopt;
    }
    const auto last = is_group ? std::find_if_not(first, all.end(), in_group) : first + 1;
    return LayerRange{static_cast<std::size_t>(first - all.begin()),
                      static_cast<std::size_t>(last - all.begin())};
}

void TileLayerRenderer::set_layer_visible(std::size_t layer, bool visible) {
    state_->scene.layers.at(layer).visible = visible;
    ++state_->revision;
}

RenderStats TileLayerRenderer::render(const ImageView& target, const RenderOptions& options) {
    RenderStats stats;
    const Frame frame = state_->lists.build(target.size, options, &stats);
    const Painter painter(target, state_->scene.bound_tiles.bank());
    const bool covered = frame.opaque && frame.area.size() == target.size;
    const Coord bands = state_->team.size();
    if (const auto& kept = state_->kept; kept && std::get<void*>(kept->target) == target.pixels) {
        invalidate();
    }
    state_->team.run([&](Coord band) {
        const Coord top = target.size.height * band / bands;
        const Rect rows{0, top, target.size.width, target.size.height * (band + 1) / bands - top};
        if (options.background && !covered) {
            painter.fill(rows, *options.background);
        }
        painter.draw(intersect(rows, frame.area), frame.items);
    });
    return stats;
}

std::span<const Rect> TileLayerRenderer::update(const ImageView& target,
                                                const RenderOptions& options) {
    const Color background = options.background.value_or(Color{});
    RendererState::Kept now{
        {target.pixels, target.identity, target.size, target.stride, target.format, background},
        {options.camera, options.layers, options.parallax, options.viewport, state_->revision,
         options.playback != nullptr ? PlaybackState::of(*options.playback).revision : 0}};
    std::optional<RendererState::Kept>& kept = state_->kept;
    const bool same_target = kept && kept->target == now.target && state_->marks.are_on(target);
    if (same_target && kept->view == now.view && kept->unchanged.contains(options.time.count())) {
        return {};
    }
    kept.reset();
    const Frame frame = state_->lists.build(target.size, options);
    SpriteBank& bank = state_->scene.bound_tiles.bank();
    const std::span<const Rect> drawn =
        state_->changes.update(frame, bank, Painter(target, bank), background, !same_target);
    if (!same_target || !drawn.empty()) {
        state_->marks.take(target, frame.area);
    }
    now.unchanged = frame.unchanged;
    kept = now;
    return drawn;
}

void TileLayerRenderer::invalidate() noexcept { state_->kept.reset(); }

Milliseconds TileLayerRenderer::next_change(Size view, const RenderOptions& options) {
    return Milliseconds(state_->lists.build(view, options).unchanged.end);
}

std::span<const DrawItem> TileLayerRenderer::draw_list(Size view, const RenderOptions& options) {
    return state_->lists.build(view, options).items;
}

Sprite TileLayerRenderer::sprite(SpriteId id) const {
    return state_->scene.bound_tiles.bank().describe(id);
}

Image TileLayerRenderer::sprite_image(SpriteId id) const {
    const Rect bounds = sprite(id).bounds;
    Image image(bounds.size());
    for (Coord y = 0; y < bounds.height; ++y) {
        const std::span row(image.row(y), bounds.width);
        state_->scene.bound_tiles.bank().sample(id, {bounds.x, bounds.y + y}, row);
        std::transform(row.begin(), row.end(), row.begin(), straight);
    }
    return image;
}

std::optional<CellInfo> TileLayerRenderer::inspect(std::size_t layer, Point cell,
                                                   Milliseconds time) const {
    return inspect_cell(state_->scene, layer, cell, time.count(), nullptr);
}

std::optional<CellInfo> TileLayerRenderer::inspect_playing(std::size_t layer, Point cell,
                                                           Milliseconds time,
                                                           const Playback& playback) const {
    state_->scene.check_names(PlaybackState::of(playback));
    return inspect_cell(state_->scene, layer, cell, time.count(), &PlaybackState::of(playback));
}

void TileLayerRenderer::set_cell(std::size_t layer, Point position,
                                 const std::optional<Cell>& cell) {
    state_->scene.set_cell(layer, position, cell);
    ++state_->revision;
}

void TileLayerRenderer::set_clips(const ClipSet& clips) {
    state_->scene.set_clips(clips);
    ++state_->revision;
}

std::vector<EndedClip> TileLayerRenderer::ended_clips(const Playback& playback, Milliseconds from,
                                                      Milliseconds to) const {
    state_->scene.check_names(PlaybackState::of(playback));
    return find_ended_clips(state_->scene, PlaybackState::of(playback), from.count(), to.count());
}

}  // namespace tilereel
