#include "runtime/raster/cpu_renderer.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "runtime/model/limits.hpp"
#include "runtime/model/pixel.hpp"
#include "runtime/model/pixel_layout.hpp"

namespace tilereel {
namespace {

bool shows_at(const DetailedItem& found, Point pixel, const SpriteBank& bank,
              std::span<const PlacedSprite> placed) {
    const Point own = pixel - Point{found.item.x, found.item.y};
    Color color;
    if (found.placed) {
        const ImageView image = as_source(placed[*found.placed].image);
        check_view(image, "a sprite's image");
        Color spare;
        prepare_placed(image.crop(rect_at(own, {1, 1})), false, &color, &spare);
    } else if (found.cell || found.object) {
        bank.sample(found.item.sprite, own, {&color, 1});
    }
    return color.a != 0;
}

}  // namespace

Painter CpuRenderer::painter_for(const Frame& frame, const ImageView& target,
                                 const RenderOptions& options) {
    SpriteBank& bank = lists.bank();
    bank.recolor(frame.items, is_blue_first(target.format));
    // So few pixels of a sprite show then that they are better sampled than prepared.
    const bool is_far = frame.is_sampled && lists.zoomed().zoom() < 0.25;
    const bool patched = patches.prepare(bank, frame, is_blue_first(target.format),
                                         is_far ? ShrunkSprites::most_pixels : 0);
    placed_.begin(options.sprites, is_blue_first(target.format));
    return {target, bank, patched ? &patches : nullptr, placed_};
}

void CpuRenderer::draw(const Frame& frame, const ImageView& target, const RenderOptions& options) {
    const Painter painter = painter_for(frame, target, options);
    const bool zooms = options.camera_for({}).zoom != 1;
    const Rect drawn = zooms ? lists.zoomed().on_screen(frame.area) : frame.area;
    if (options.background && drawn != rect_at({}, target.size)) {
        drawer.fill(painter, *options.background);
    }
    if (frame.is_sampled) {
        return drawer.draw_shrunk(frame, lists, painter, options.background);
    }
    drawer.draw(frame, painter, options.background, zooms ? &lists.zoomed() : nullptr);
}

Interval CpuRenderer::draw_to_keep(KeptView& kept, const ImageView& target, const Rect& part,
                                   RenderOptions options, RenderStats* stats) {
    Camera camera = options.camera_for(part.size());
    camera.scroll(corner(part));
    options.camera = camera;
    const Frame frame = lists.build_zoomed(part.size(), options, stats);
    draw(frame, target.crop(part), options);
    const bool replaces = frame.opaque || options.background;
    kept.add(target, replaces ? part : moved(lists.sampler().opaque_pixels(), corner(part)),
             frame.unchanged);
    return frame.unchanged;
}

Interval CpuRenderer::draw_view(const ImageView& target, const RenderOptions& options,
                                RenderStats* stats) {
    RenderOptions rest = options;
    Interval unchanged;
    check_view(target, "the target");
    if (KeptView* const kept = kept_.begin(lists.scene(), target, options)) {
        RenderOptions below = options;
        below.layers = kept->layers();
        below.sprites = {};
        const Rect held = kept->restore(target);
        unchanged = kept->unchanged();
        for (const Rect& part : around(held, rect_at({}, target.size))) {
            if (!part.empty()) {
                unchanged.narrow(
                    draw_to_keep(*kept, target, part, below, held.empty() ? stats : nullptr));
            }
        }
        if (stats != nullptr && !held.empty()) {
            lists.count(target.size, below, *stats);
        }
        rest.layers.first = kept->layers().last;
        rest.background.reset();
    }
    const Frame frame = lists.build_zoomed(target.size, rest, stats);
    draw(frame, target, rest);
    unchanged.narrow(frame.unchanged);
    return unchanged;
}

RenderStats CpuRenderer::render(const ImageView& target, const RenderOptions& options) {
    if (const auto& kept = last_update_; kept && std::get<void*>(kept->target) == target.pixels) {
        invalidate();
    }
    RenderStats stats;
    draw_view(target, options, &stats);
    return stats;
}

std::span<const Rect> CpuRenderer::update(const ImageView& target, const RenderOptions& options) {
    const Color background = options.background.value_or(Color{});
    const Camera camera = options.camera_for(target.size);
    Update now{{target.pixels, target.identity, target.size, target.stride, target.step,
                target.format, background},
               {camera.position, camera.zoom, options.layers, options.parallax, options.viewport,
                lists.scene().revision,
                options.playback != nullptr ? PlaybackState::of(*options.playback).revision : 0}};
    std::optional<Update>& kept = last_update_;
    const bool same_target = kept && kept->target == now.target && marks_.are_on(target);
    if (same_target && kept->view == now.view && options.sprites.empty() &&
        kept->unchanged.contains(options.time.count())) {
        return {};
    }
    const std::optional<Update> before = std::exchange(kept, std::nullopt);
    RenderOptions replacing = options;
    replacing.background = background;
    redrawn_ = rect_at({}, target.size);
    std::optional<std::span<const Rect>> changed;
    if (camera.zoom == 1 && options.sprites.empty()) {
        const Frame frame = lists.build(target.size, replacing);
        const Painter painter = painter_for(frame, target, options);
        if (same_target && before && std::get<double>(before->view) == 1 &&
            before->sprites_revision == lists.bank().revision() && is_plain(target)) {
            changed = changes_.update(frame, lists.bank(), painter, background);
        }
        if (!changed) {
            drawer.draw(frame, painter, background, nullptr);
        }
        changes_.remember(frame);
        redrawn_ = frame.area;
        now.unchanged = frame.unchanged;
    } else {
        now.unchanged = draw_view(target, replacing, nullptr);
    }
    now.sprites_revision = lists.bank().revision();
    const std::span<const Rect> drawn =
        changed.value_or(std::span(&redrawn_, redrawn_.empty() ? 0 : 1));
    if (!drawn.empty() || !same_target) {
        marks_.take(target, redrawn_);
    }
    if (options.sprites.empty()) {  // The game may change a sprite's pixels unseen.
        kept = now;
    }
    return drawn;
}

std::optional<DetailedItem> CpuRenderer::pick(Point pixel, const RenderOptions& options,
                                              Size target) {
    const Camera camera = options.camera_for(target.empty() ? options.camera.screen : target);
    const Rect view = camera.visible();
    const Point at = camera.pixel_at(pixel) - corner(view);
    if (!grown({}, limits::pixels).contains(at)) {
        throw std::out_of_range("a pixel must lie within 2^29 of the view");
    }
    RenderOptions unzoomed = options;
    unzoomed.camera = camera.zoom == 1 ? camera.position : to_vec(corner(view));
    const std::span<const DetailedItem> found =
        lists.build_detailed(view.size(), rect_at(at, {1, 1}), unzoomed);
    const auto top = std::find_if(found.rbegin(), found.rend(), [&](const DetailedItem& each) {
        return shows_at(each, at, lists.bank(), options.sprites);
    });
    return top == found.rend() ? std::nullopt : std::optional(*top);
}

}  // namespace tilereel
