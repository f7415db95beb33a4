#include "tilereel/renderer.hpp"

#include <utility>

#include "runtime/raster/cpu_renderer.hpp"
#include "runtime/scene/playback_checker.hpp"

namespace tilereel {

struct TileLayerRenderer::State {
    Scene scene;
    int threads;
    std::unique_ptr<CpuRenderer> cpu{};
    PlaybackChecker checker{};

    /// The renderer of what the scene holds now, which an assignment may have replaced.
    CpuRenderer& current() {
        if (const auto& held = SceneState::of(scene); !cpu || &cpu->lists.scene() != held.get()) {
            cpu = std::make_unique<CpuRenderer>(held, threads);
            checker = {};
        }
        return *cpu;
    }

    CpuRenderer& checked(const Playback* playback) {
        CpuRenderer& renderer = current();
        if (playback != nullptr) {
            checker.check(renderer.lists.scene(), PlaybackState::of(*playback));
        }
        return renderer;
    }
};

TileLayerRenderer::TileLayerRenderer(const Scene& scene, int threads)
    : state_(std::make_unique<State>(State{Scene(scene.slot_), threads})) {
    state_->current();
}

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

Scene& TileLayerRenderer::scene() noexcept { return state_->scene; }
const Scene& TileLayerRenderer::scene() const noexcept { return state_->scene; }

Diagnostics TileLayerRenderer::warnings() const {
    const SceneState& drawn = state_->current().lists.scene();
    return state_->checker.all_warnings(drawn);
}

void TileLayerRenderer::check(const Playback& playback) const { state_->checked(&playback); }

RenderStats TileLayerRenderer::render(const ImageView& target, const RenderOptions& options) {
    return state_->checked(options.playback).render(target, options);
}

std::span<const Rect> TileLayerRenderer::update(const ImageView& target,
                                                const RenderOptions& options) {
    return state_->checked(options.playback).update(target, options);
}

void TileLayerRenderer::invalidate() noexcept { state_->cpu->invalidate(); }

Milliseconds TileLayerRenderer::next_change(Size view, const RenderOptions& options) {
    return Milliseconds(
        state_->checked(options.playback).lists.build_zoomed(view, options).unchanged.end);
}

std::span<const DrawItem> TileLayerRenderer::draw_list(Size view, const RenderOptions& options) {
    RenderOptions of_map = options;
    of_map.sprites = {};
    return state_->checked(options.playback).lists.build(view, of_map).items;
}

std::span<const DetailedItem> TileLayerRenderer::detailed_draw_list(Size view,
                                                                    const RenderOptions& options) {
    return state_->checked(options.playback).lists.build_detailed(view, rect_at({}, view), options);
}

std::optional<DetailedItem> TileLayerRenderer::pick(Point pixel, const RenderOptions& options,
                                                    Size target) {
    return state_->checked(options.playback).pick(pixel, options, target);
}

std::uint64_t TileLayerRenderer::sprites_revision() const {
    return state_->current().lists.bank().revision();
}

Sprite TileLayerRenderer::sprite(SpriteId id) const {
    return state_->current().lists.bank().describe(id);
}

Image TileLayerRenderer::sprite_image(SpriteId id) const {
    return state_->current().lists.bank().image(id);
}

}  // namespace tilereel
