#include <stdexcept>
#include <utility>

#include "runtime/model/limits.hpp"
#include "runtime/model/pixel.hpp"
#include "runtime/model/pixel_layout.hpp"
#include "runtime/raster/cpu_renderer.hpp"
#include "runtime/scene/inspection.hpp"

namespace tilereel {
namespace {

bool shows_at(const DetailedItem& found, Point pixel, const SpriteBank& bank,
              std::span<const PlacedSprite> placed) {
    const Point own = pixel - Point{found.item.x, found.item.y};
    Color color;
    if (found.placed) {
        const ImageView& image = placed[*found.placed].image;
        check_view(image, "a sprite's image");
        Color spare;
        prepare_placed(image.crop(rect_at(own, {1, 1})), false, &color, &spare);
    } else if (found.cell || found.object) {
        bank.sample(found.item.sprite, own, {&color, 1});
    }
    return color.a != 0;
}

}  // namespace

Frame RendererState::frame_for(Size target, const RenderOptions& options, RenderStats* stats) {
    if (options.zoom == 1) {
        return lists.build(target, options, stats);
    }
    lens.aim({target, options.zoom, options.camera});
    RenderOptions unzoomed = options;
    unzoomed.camera = to_vec(corner(lens.view()));
    if (options.viewport) {
        unzoomed.viewport = lens.in_view(*options.viewport);
    }
    return lists.build(lens.view().size(), unzoomed, stats);
}

Painter RendererState::painter_for(const Frame& frame, const ImageView& target,
                                   const RenderOptions& options) {
    SpriteBank& bank = scene.bound_tiles.bank();
    const bool patched =
        patches.prepare(bank, frame.items, frame.area, is_blue_first(target.format));
    placed.begin(options.sprites, is_blue_first(target.format));
    return {target, bank, patched ? &patches : nullptr, placed};
}

void RendererState::draw(const Frame& frame, const ImageView& target,
                         const RenderOptions& options) {
    const Painter painter = painter_for(frame, target, options);
    const bool zooms = options.zoom != 1;
    const Rect drawn = zooms ? lens.on_screen(frame.area) : frame.area;
    if (options.background && drawn != rect_at({}, target.size)) {
        drawer.fill(painter, *options.background);
    }
    drawer.draw(frame, painter, options.background, zooms ? &lens : nullptr);
}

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

Diagnostics TileLayerRenderer::warnings() const { return state_->scene.warnings(); }

Size TileLayerRenderer::size() const noexcept { return state_->scene.layout.picture().size(); }

Rect TileLayerRenderer::cell_rect(Point cell) const {
    if (!grown({}, 4 * limits::coordinate).contains(cell)) {
        throw std::out_of_range("a cell must lie within 2^33 of the origin");
    }
    const Layout& layout = state_->scene.layout;
    return rect_at(layout.corner_of(cell) - corner(layout.picture()), layout.cell_size());
}

Point TileLayerRenderer::cell_at(Vec2 point, std::optional<std::size_t> layer) const {
    if (!(std::abs(point.x) < 0x1p40 && std::abs(point.y) < 0x1p40)) {
        throw std::out_of_range("a point must lie within 2^40 of the origin");
    }
    const Scene& scene = state_->scene;
    const Point origin =
        layer ? scene.planes.at(*layer).origin : Point{} - corner(scene.layout.picture());
    return scene.layout.cell_at(point - to_vec(origin));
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
    const Frame frame = state_->frame_for(target.size, options, &stats);
    if (const auto& kept = state_->kept; kept && std::get<void*>(kept->target) == target.pixels) {
        invalidate();
    }
    state_->draw(frame, target, options);
    return stats;
}

std::span<const Rect> TileLayerRenderer::update(const ImageView& target,
                                                const RenderOptions& options) {
    const Color background = options.background.value_or(Color{});
    RendererState::Kept now{
        {target.pixels, target.identity, target.size, target.stride, target.step, target.format,
         background},
        {options.camera, options.zoom, options.layers, options.parallax, options.viewport,
         state_->revision,
         options.playback != nullptr ? PlaybackState::of(*options.playback).revision : 0}};
    std::optional<RendererState::Kept>& kept = state_->kept;
    const bool same_target = kept && kept->target == now.target && state_->marks.are_on(target);
    if (same_target && kept->view == now.view && options.sprites.empty() &&
        kept->unchanged.contains(options.time.count())) {
        return {};
    }
    const bool afresh = !same_target || std::get<double>(kept->view) != 1;
    kept.reset();
    const Frame frame = state_->frame_for(target.size, options);
    const bool by_blocks = options.zoom == 1 && options.sprites.empty();
    state_->redrawn = by_blocks ? frame.area : rect_at({}, target.size);
    std::optional<std::span<const Rect>> changed;
    if (by_blocks) {
        const Painter painter = state_->painter_for(frame, target, options);
        if (!afresh && is_plain(target)) {
            changed = state_->changes.update(frame, state_->scene.bound_tiles.bank(), painter,
                                             background);
        }
        if (!changed) {
            state_->drawer.draw(frame, painter, background, nullptr);
        }
        state_->changes.remember(frame);
    } else {
        RenderOptions replacing = options;
        replacing.background = background;
        state_->draw(frame, target, replacing);
    }
    const std::span<const Rect> drawn =
        changed.value_or(std::span(&state_->redrawn, state_->redrawn.empty() ? 0 : 1));
    if (!drawn.empty() || !same_target) {
        state_->marks.take(target, state_->redrawn);
    }
    now.unchanged = frame.unchanged;
    if (options.sprites.empty()) {  // The game may change a sprite's pixels unseen.
        kept = now;
    }
    return drawn;
}

void TileLayerRenderer::invalidate() noexcept { state_->kept.reset(); }

Milliseconds TileLayerRenderer::next_change(Size view, const RenderOptions& options) {
    return Milliseconds(state_->frame_for(view, options).unchanged.end);
}

std::span<const DrawItem> TileLayerRenderer::draw_list(Size view, const RenderOptions& options) {
    RenderOptions of_map = options;
    of_map.sprites = {};
    return state_->lists.build(view, of_map).items;
}

std::span<const DetailedItem> TileLayerRenderer::detailed_draw_list(Size view,
                                                                    const RenderOptions& options) {
    return state_->lists.build_detailed(view, rect_at({}, view), options);
}

std::optional<DetailedItem> TileLayerRenderer::pick(Point pixel, const RenderOptions& options,
                                                    Size target) {
    const Camera camera{target, options.zoom, options.camera};
    const Rect view = camera.visible();
    const Point at = camera.pixel_at(pixel) - corner(view);
    if (!grown({}, limits::pixels).contains(at)) {
        throw std::out_of_range("a pixel must lie within 2^29 of the view");
    }
    RenderOptions unzoomed = options;
    unzoomed.camera = options.zoom == 1 ? options.camera : to_vec(corner(view));
    const std::span<const DetailedItem> found =
        state_->lists.build_detailed(view.size(), rect_at(at, {1, 1}), unzoomed);
    const auto top = std::find_if(found.rbegin(), found.rend(), [&](const DetailedItem& each) {
        return shows_at(each, at, state_->scene.bound_tiles.bank(), options.sprites);
    });
    return top == found.rend() ? std::nullopt : std::optional(*top);
}

std::vector<PlacedCollider> TileLayerRenderer::colliders(const Bounds& area,
                                                         const RenderOptions& options) {
    std::optional<ColliderFinder>& finder = state_->colliders;
    return (finder ? *finder : finder.emplace(state_->scene)).touching(area, options);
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
