#include "runtime/render/trigger_overlay.hpp"

namespace tilereel {
namespace {

/// The frame of a clip that began at `start`, by a clock that seeks do not move.
TriggeredFrame frame_since(const Sequence& clip, const Clock& clock, double start, double time,
                           bool once, Interval& unchanged) {
    const ClockReading now = clock.read(time);
    const double elapsed = now.travelled - clock.read(start).travelled;
    const FrameSpan frame = once ? clip.timeline.once(elapsed) : clip.timeline.at(elapsed);
    unchanged.narrow(now.game_times(frame.during, elapsed));
    return {&clip, frame.index};
}

}  // namespace

TriggerOverlay::Route TriggerOverlay::resolve(const Scene& scene, const PlaybackState& playback,
                                              const PlaybackState::Route& names) {
    const auto& [layer_name, clip, next] = names;
    std::size_t layer = 0;
    while (layer < scene.layers.size() && scene.layers[layer].name != layer_name) {
        ++layer;
    }
    return {layer, layer < scene.layers.size() ? scene.binder().clip(clip).get() : nullptr,
            scene.binder().clip(next).get(), &playback.clock(layer_name, clip),
            &playback.clock(layer_name, next)};
}

std::optional<TriggeredFrame> TriggerOverlay::frame_at(const PlaybackState::Triggered& triggered,
                                                       const Route& route, double time,
                                                       Interval& unchanged) {
    const double start = triggered.trigger.start.count();
    if (time < start || time >= triggered.replaced_at) {
        unchanged.narrow(time < start ? Interval{-forever, start}
                                      : Interval{triggered.replaced_at});
        return std::nullopt;
    }
    unchanged.narrow({start, triggered.replaced_at});
    const double end = route.clock->time_after(start, route.clip->timeline.total());
    if (time < end) {
        unchanged.narrow({start, end});
        return frame_since(*route.clip, *route.clock, start, time, true, unchanged);
    }
    unchanged.narrow({end, forever});
    if (route.next != nullptr) {
        return frame_since(*route.next, *route.next_clock, end, time, false, unchanged);
    }
    const TriggeredFrame last{route.clip, route.clip->timeline.size() - 1};
    return triggered.trigger.after == AfterClip::hold ? std::optional(last) : std::nullopt;
}

void TriggerOverlay::apply(Scene& scene, const PlaybackState& playback, double time,
                           const std::vector<Rect>& visible) {
    routes_.clear();
    for (const PlaybackState::Route& names : playback.routes) {
        routes_.push_back(resolve(scene, playback, names));
    }
    Interval& unchanged = scene.bound_tiles.unchanged();
    const std::size_t first_stand_in = scene.bound_tiles.size();
    // The latest first: a cell that already has a stand-in keeps it.
    for (std::size_t index = playback.triggers.size(); index-- > 0;) {
        const PlaybackState::Triggered& each = playback.triggers[index];
        const Route& route = routes_[each.route];
        const Rect cells =
            route.clip == nullptr ? Rect{} : intersect(each.trigger.cells, visible[route.layer]);
        if (cells.empty()) {
            continue;
        }
        const std::optional<TriggeredFrame> frame = frame_at(each, route, time, unchanged);
        if (!frame) {
            continue;
        }
        const auto cover = [&, shown = frame->tile()](Point /*cell*/, BoundId& bound) {
            if (bound < first_stand_in) {
                replaced_.emplace_back(&bound, bound);
                bound = scene.bound_tiles.add_stand_in(bound, shown);
            }
        };
        BoundGrid& grid = scene.planes[route.layer].grid;
        if (cells.size() != Size{1, 1}) {
            BoundGrid::for_each_cell(grid, cells, cover);
        } else if (BoundId* bound = grid.at(corner(cells))) {
            cover({}, *bound);
        }
    }
}

void TriggerOverlay::lift() noexcept {
    for (const auto& [place, bound] : replaced_) {
        *place = bound;
    }
    replaced_.clear();
}

std::optional<TriggeredFrame> find_triggered_frame(const Scene& scene,
                                                   const PlaybackState& playback, std::size_t layer,
                                                   Point cell, double time) {
    std::optional<TriggeredFrame> frame;
    for (auto each = playback.triggers.rbegin(); !frame && each != playback.triggers.rend();
         ++each) {
        if (!each->trigger.cells.contains(cell)) {
            continue;
        }
        const TriggerOverlay::Route route =
            TriggerOverlay::resolve(scene, playback, playback.routes[each->route]);
        if (route.layer == layer && route.clip != nullptr) {
            Interval unchanged;
            frame = TriggerOverlay::frame_at(*each, route, time, unchanged);
        }
    }
    return frame;
}

std::vector<EndedClip> find_ended_clips(const Scene& scene, const PlaybackState& playback,
                                        double from, double to) {
    std::vector<TriggerOverlay::Route> routes;
    routes.reserve(playback.routes.size());
    for (const PlaybackState::Route& names : playback.routes) {
        routes.push_back(TriggerOverlay::resolve(scene, playback, names));
    }
    std::vector<EndedClip> ended;
    for (const PlaybackState::Triggered& each : playback.triggers) {
        const TriggerOverlay::Route& route = routes[each.route];
        const double length = route.clip != nullptr ? route.clip->timeline.total() : 0;
        const double end = route.clock->time_after(each.trigger.start.count(), length);
        if (end > from && end <= to && end <= each.replaced_at && end < forever) {
            ended.push_back({each.id, each.trigger, Milliseconds(end)});
        }
    }
    std::stable_sort(ended.begin(), ended.end(),
                     [](const EndedClip& a, const EndedClip& b) { return a.time < b.time; });
    return ended;
}

}  // namespace tilereel
