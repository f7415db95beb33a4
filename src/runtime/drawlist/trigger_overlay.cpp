#include "runtime/drawlist/trigger_overlay.hpp"

#include <algorithm>

namespace tilereel {
namespace {

/// The frame of a clip that began when its clock had travelled as far as `origin`.
TriggeredFrame frame_since(const Sequence& clip, const Clock& clock, double origin, double time,
                           bool once, Interval& unchanged) {
    const ClockReading now = clock.read(time);
    const double elapsed = now.travelled - origin;
    const FrameSpan frame = once ? clip.timeline.once(elapsed) : clip.timeline.at(elapsed);
    unchanged.narrow(now.game_times(frame.during, elapsed));
    return {&clip, frame.index};
}

}  // namespace

TriggerOverlay::Route TriggerOverlay::resolve(const Scene& scene, const PlaybackState& playback,
                                              const TriggerRoute& names) {
    std::size_t layer = 0;
    while (layer < scene.layers.size() && scene.layers[layer].name != names.layer) {
        ++layer;
    }
    const Sequence* clip =
        layer < scene.layers.size() ? scene.binder().clip(names.clip).get() : nullptr;
    names.length.note(clip != nullptr ? clip->timeline.total() : 0);
    return {layer, clip, scene.binder().clip(names.next_clip).get(),
            &playback.clock(names.layer, names.clip),
            &playback.clock(names.layer, names.next_clip)};
}

std::optional<TriggeredFrame> TriggerOverlay::frame_at(const Triggered& triggered,
                                                       const Route& route, double time,
                                                       Interval& unchanged) {
    if (route.clip == nullptr) {
        return std::nullopt;
    }
    const double length = route.clip->timeline.total();
    const std::optional<Triggered::Ending>& ending = triggered.ending;
    const double end = ending ? -forever : route.clock->time_after(triggered.start, length);
    if (time < end) {
        unchanged.narrow({-forever, end});
        return frame_since(*route.clip, *route.clock, route.clock->read(triggered.start).travelled,
                           time, true, unchanged);
    }
    unchanged.narrow({end, forever});
    if (route.next != nullptr) {
        const double origin = ending ? ending->next_travelled + (length - ending->length)
                                     : route.next_clock->read(end).travelled;
        return frame_since(*route.next, *route.next_clock, origin, time, false, unchanged);
    }
    const TriggeredFrame last{route.clip, route.clip->timeline.size() - 1};
    return triggered.after == AfterClip::hold ? std::optional(last) : std::nullopt;
}

void TriggerOverlay::find(const PlaybackState& playback, const std::string& layer,
                          const Rect& cells, double time, Interval& unchanged,
                          std::vector<const Triggered*>& found) {
    found.clear();
    playback.triggers.find(layer, cells, time, unchanged, found);
    if (std::any_of(found.begin(), found.end(),
                    [](const Triggered* each) { return each->cells.size() != Size{1, 1}; })) {
        std::sort(found.rbegin(), found.rend(), TriggerSet::ByStart{});
    }
}

void TriggerOverlay::apply(Scene& scene, const PlaybackState& playback, double time,
                           const std::vector<Rect>& visible) {
    routes_.clear();
    for (const TriggerRoute& names : playback.triggers.routes()) {
        routes_.push_back(names.uses > 0 ? resolve(scene, playback, names) : Route{});
    }
    Interval& unchanged = scene.bound_tiles.unchanged();
    const std::size_t first_stand_in = scene.bound_tiles.size();
    for (std::size_t layer = 0; layer < visible.size(); ++layer) {
        find(playback, scene.layers[layer].name, visible[layer], time, unchanged, found_);
        BoundGrid& grid = scene.planes[layer].grid;
        for (const Triggered* each : found_) {
            const Route& route = routes_[each->route];
            const std::optional<TriggeredFrame> frame =
                route.layer == layer ? frame_at(*each, route, time, unchanged) : std::nullopt;
            if (!frame) {
                continue;
            }
            // A cell that already has a stand-in keeps it.
            const auto cover = [&, shown = frame->tile()](Point /*cell*/, BoundId& bound) {
                if (bound < first_stand_in) {
                    replaced_.emplace_back(&bound, bound);
                    bound = scene.bound_tiles.add_stand_in(bound, shown);
                }
            };
            if (each->cells.size() != Size{1, 1}) {
                BoundGrid::for_each_cell(grid, intersect(each->cells, visible[layer]), cover);
            } else if (BoundId* bound = grid.at(corner(each->cells))) {
                cover({}, *bound);
            }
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
    Interval unchanged;
    std::vector<const Triggered*> found;
    TriggerOverlay::find(playback, scene.layers[layer].name, rect_at(cell, {1, 1}), time, unchanged,
                         found);
    for (const Triggered* each : found) {
        const TriggerOverlay::Route route =
            TriggerOverlay::resolve(scene, playback, playback.triggers.routes()[each->route]);
        if (const auto frame = TriggerOverlay::frame_at(*each, route, time, unchanged);
            frame && route.layer == layer) {
            return frame;
        }
    }
    return std::nullopt;
}

std::vector<EndedClip> find_ended_clips(const Scene& scene, const PlaybackState& playback,
                                        double from, double to) {
    playback.reported.note(to);
    std::vector<TriggerOverlay::Route> routes;
    routes.reserve(playback.triggers.routes().size());
    for (const TriggerRoute& names : playback.triggers.routes()) {
        routes.push_back(TriggerOverlay::resolve(scene, playback, names));
    }
    std::vector<EndedClip> ended;
    for (const Triggered* each : playback.triggers.recent()) {
        if (each->start > to) {
            break;
        }
        const TriggerOverlay::Route& route = routes[each->route];
        const double length = route.clip != nullptr ? route.clip->timeline.total() : 0;
        const double end = route.clock->time_after(each->start, length);
        if (end > from && end <= to && end <= each->replaced_at && end < forever) {
            ended.push_back({each->id, playback.triggers.as_given(*each), Milliseconds(end)});
        }
    }
    std::stable_sort(ended.begin(), ended.end(),
                     [](const EndedClip& a, const EndedClip& b) { return a.time < b.time; });
    return ended;
}

}  // namespace tilereel
