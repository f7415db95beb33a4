#include "runtime/raster/kept_view.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "runtime/model/pixel_layout.hpp"
#include "runtime/scene/zoom_axis.hpp"

namespace tilereel {
namespace {

/// Those of a frame's layers that move with the camera and have no sprite among or below them.
LayerRange still_layers(const SceneState& scene, const RenderOptions& options) {
    LayerRange still{options.layers.first, std::min(options.layers.last, scene.layers.size())};
    for (const PlacedSprite& sprite : options.sprites) {
        still.last = std::min(still.last, sprite.layers ? sprite.layers->first : still.last);
    }
    for (std::size_t layer = still.first; layer < still.last && options.parallax; ++layer) {
        if (scene.shows(layer) && scene.layers[layer].parallax != Vec2{1, 1}) {
            still.last = layer;
        }
    }
    const auto is_cut = [&](LayerRange sorted) {
        return sorted.first < still.last && still.last < std::min(sorted.last, options.layers.last);
    };
    while (still.last > still.first && std::ranges::any_of(scene.sorted_layers, is_cut)) {
        --still.last;
    }
    return still;
}

Coord area_of(const Rect& rect) { return rect.empty() ? 0 : rect.width * rect.height; }

}  // namespace

KeptView* KeptViews::begin(const SceneState& scene, const ImageView& target,
                           const RenderOptions& options) {
    // Nearer than this, to keep a frame costs too much of drawing it.
    constexpr double nearest_zoom = 0.45;
    const Camera camera = options.camera_for(target.size);
    if (!(camera.zoom < nearest_zoom) || options.viewport || !is_plain(target)) {
        return nullptr;
    }
    const Point first{ZoomAxis(camera.position.x, camera.zoom).first(),
                      ZoomAxis(camera.position.y, camera.zoom).first()};
    const KeptView::Key key{
        camera.zoom,
        target.size,
        target.format,
        options.background,
        still_layers(scene, options),
        scene.revision,
        options.playback != nullptr ? PlaybackState::of(*options.playback).revision : 0};
    if constexpr (!is_built_small) {
        const auto is_near = [&](const KeptView& view) { return view.is_near(key, first); };
        const auto chosen = std::ranges::find_if(views_.begin(), views_.end() - 1, is_near);
        std::ranges::rotate(views_.begin(), chosen, chosen + 1);
    }
    return views_[0].begin(key, first, options.time.count()) ? views_.data() : nullptr;
}

bool KeptView::is_near(const Key& key, Point first) const noexcept {
    const Rect screen = rect_at({}, key.screen);
    return key.zoom == key_.zoom && key.screen == key_.screen && key.layers == key_.layers &&
           grown({}, Coord{1} << 40).contains(first) &&
           2 * area_of(intersect(screen, moved(screen, first_ - first))) > area_of(screen);
}

bool KeptView::begin(const Key& key, Point first, double time) noexcept {
    const bool follows = is_near(key, first) && key == key_ && key.layers.first < key.layers.last;
    key_ = key;
    const Rect screen = rect_at({}, key.screen);
    const Point shift = std::exchange(first_, first) - first;
    next_time_ = 2 * time - std::exchange(time_, time);
    held_ = follows && unchanged_.contains(time) ? intersect(screen, moved(held_, shift)) : Rect{};
    if (held_.empty()) {
        held_ = {};
        unchanged_ = {};
    }
    return follows;
}

template <typename Copy>
void KeptView::for_each_run(const ImageView& target, const Rect& part, const Copy& copy) noexcept {
    const Size size = key_.screen;
    const Coord left = floor_mod(first_.x + part.x, size.width);
    const Coord before_wrap = std::min(part.width, size.width - left);
    for (Coord y = part.y; y < part.bottom(); ++y) {
        Color* const theirs = pixel_at(target, part.x, y);
        Color* const ours = &pixels_[floor_mod(first_.y + y, size.height) * size.width];
        copy(theirs, ours + left, before_wrap);
        copy(theirs + before_wrap, ours, part.width - before_wrap);
    }
}

Rect KeptView::restore(const ImageView& target) noexcept {
    for_each_run(target, held_, [](Color* theirs, const Color* ours, Coord count) {
        std::memcpy(theirs, ours, count * sizeof(Color));
    });
    return held_;
}

void KeptView::add(const ImageView& target, const Rect& solid, const Interval& unchanged) {
    // The part of it that lies straight beside, above or below what is held.
    const bool is_beside = solid.y < held_.bottom() && held_.y < solid.bottom();
    const Rect added = held_.empty() ? solid
                       : is_beside
                           ? intersect(solid, {solid.x, held_.y, solid.width, held_.height})
                           : intersect(solid, {held_.x, solid.y, held_.width, solid.height});
    const Rect both = unite(held_, added);
    if (added.empty() || area_of(both) != area_of(held_) + area_of(added) ||
        !unchanged.contains(next_time_)) {
        return;
    }
    pixels_.resize(std::max<std::size_t>(pixels_.size(), key_.screen.width * key_.screen.height));
    for_each_run(target, added, [](const Color* theirs, Color* ours, Coord count) {
        std::memcpy(ours, theirs, count * sizeof(Color));
    });
    held_ = both;
    unchanged_.narrow(unchanged);
}

}  // namespace tilereel
