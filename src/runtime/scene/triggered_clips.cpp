#include "runtime/scene/triggered_clips.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <tuple>

#include "runtime/model/sorting.hpp"

namespace tilereel {
namespace {

/// Whether each of a trigger's cells has been painted since it was made.
bool is_painted_over(const SceneState& scene, std::size_t layer, const Triggered& triggered) {
    const Rect& cells = triggered.cells;
    if (layer >= scene.layers.size() || cells.empty()) {
        return false;
    }
    for (Coord y = cells.y; y < cells.bottom(); ++y) {
        for (Coord x = cells.x; x < cells.right(); ++x) {
            if (!scene.bound_layers[layer].has_ended({x, y}, triggered.serial)) {
                return false;
            }
        }
    }
    return true;
}

/// When the last of a trigger's cells has played its clip, where their tiles have their own.
double last_end(const SceneState& scene, const ResolvedRoute& route, const Triggered& triggered) {
    double end = triggered.start;
    scene.bound_layers[route.layer].grid.for_each_cell(triggered.cells, [&](Point, BoundId id) {
        end = std::max(end,
                       route.on(scene.bound_tiles[id].track.base).end_of(triggered, *route.clock));
    });
    return end;
}

}  // namespace

ResolvedRoute::ResolvedRoute(const SceneState& scene, const PlaybackState& playback,
                             const TriggerRoute& names)
    : layer(scene.drawn_layer(names.layer)),
      clip(layer < scene.layers.size() ? scene.binder().clip(names.clip).get() : nullptr),
      next(scene.binder().clip(names.next_clip).get()),
      clock(&playback.clock(names.layer, names.clip)),
      next_clock(&playback.clock(names.layer, names.next_clip)),
      own_clips(layer < scene.layers.size() ? scene.binder().own_clips(names.clip) : nullptr),
      own_next(scene.binder().own_clips(names.next_clip)) {}

ResolvedRoute ResolvedRoute::on(TileRef painted) const noexcept {
    const auto own_or = [&](const OwnClips* own, const Sequence* common) {
        const Sequence* found = own != nullptr ? own->on(painted) : nullptr;
        return found != nullptr ? found : common;
    };
    ResolvedRoute route = *this;
    route.clip = own_or(own_clips, clip);
    route.next = own_or(own_next, next);
    return route;
}

double ResolvedRoute::end_of(const Triggered& triggered, const Clock& by) const noexcept {
    return by.time_after(triggered.start, clip != nullptr ? clip->timeline.total() : 0);
}

TriggerStage stage_of(const Triggered& triggered, const ResolvedRoute& route, double time,
                      Interval& during) {
    using Kind = TriggerStage::Kind;
    if (time < triggered.start) {
        during.narrow({-forever, triggered.start});
        return {};
    }
    during.narrow({triggered.start, triggered.replaced_at});
    if (route.clip == nullptr) {
        return {};
    }
    const auto index = static_cast<std::uint32_t>(triggered.route);
    const Triggered::Past* const past = triggered.past.get();
    const double end = std::min(
        triggered.ended_by, route.end_of(triggered, past != nullptr ? past->clock : *route.clock));
    if (time < end && triggered.ended_by == forever) {
        during.narrow({-forever, end});
        return {route.clock->read(triggered.start).travelled, index, Kind::first_clip};
    }
    during.narrow({std::min(end, time), forever});
    if (route.next != nullptr) {
        const Clock& then = past != nullptr ? past->next_clock : *route.next_clock;
        return {then.read(end).travelled, index, Kind::next_clip};
    }
    return {0, index, triggered.after == AfterClip::hold ? Kind::held : Kind::unseen};
}

TriggeredFrame frame_of(const TriggerStage& stage, const ResolvedRoute& route, double time,
                        Interval& during) noexcept {
    if (stage.kind == TriggerStage::Kind::held) {
        return {route.clip, route.clip->timeline.size() - 1};
    }
    const bool is_first = stage.kind == TriggerStage::Kind::first_clip;
    const Sequence* const clip = is_first ? route.clip : route.next;
    const ClockReading now = (is_first ? route.clock : route.next_clock)->read(time);
    const double elapsed = now.travelled - stage.origin;
    const FrameSpan frame = is_first ? clip->timeline.once(elapsed) : clip->timeline.at(elapsed);
    during.narrow(now.game_times(frame.during, elapsed));
    return {clip, frame.index};
}

ShownTile shown_tile(const SceneState& scene, const Placement& placement, double time,
                     const PlaybackState* playback) {
    const BoundTile& bound = scene.bound_tiles[placement.bound];
    const Track& track = bound.track;
    const std::string& layer = scene.layers[bound.layer].name;
    if (playback != nullptr && placement.off_grid == nullptr) {
        std::vector<const Triggered*> found;
        playback->triggers.find(layer, rect_at(placement.cell, {1, 1}), time, found);
        for (const Triggered* each : found) {
            const ResolvedRoute route =
                ResolvedRoute(scene, *playback, playback->triggers.routes()[each->route])
                    .on(track.base);
            Interval unused;
            const TriggerStage stage = stage_of(*each, route, time, unused);
            if (stage.kind != TriggerStage::Kind::unseen && route.layer == bound.layer &&
                !scene.bound_layers[bound.layer].has_ended(placement.cell, each->serial)) {
                const TriggeredFrame frame = frame_of(stage, route, time, unused);
                return {shown_on(track.base, frame.clip->frames[frame.index]), frame.index,
                        frame.clip};
            }
        }
    }
    if (playback != nullptr && track.sequence) {
        time = playback->clock(layer, track.sequence->clip).read(time).position;
    }
    const std::int64_t frame = track.at(time, track.phase_at(placement.cell)).index;
    return {track.tile(frame), frame};
}

std::vector<EndedClip> find_ended_clips(const SceneState& scene, const PlaybackState& playback,
                                        double from, double to) {
    std::vector<EndedClip> ended;
    Triggered latest{.start = to, .id = std::numeric_limits<TriggerId>::max()};
    for (const TriggerRoute& names : playback.triggers.routes()) {
        const ResolvedRoute route(scene, playback, names);
        for (auto each = std::make_reverse_iterator(names.recent.upper_bound(&latest));
             each != names.recent.rend(); ++each) {
            const Triggered& triggered = **each;
            double end = route.end_of(triggered, *route.clock);
            if (route.own_clips != nullptr) {
                end = std::max(end,
                               route.clock->time_after(triggered.start, route.own_clips->longest));
            }
            // Triggers that started earlier have ended too, unless the clock has run backwards.
            if (end <= from && route.clock->is_furthest_at(triggered.start)) {
                break;
            }
            if (route.own_clips != nullptr) {
                end = last_end(scene, route, triggered);
            }
            if (end > from && end <= to && end <= triggered.replaced_at && end < forever &&
                !is_painted_over(scene, route.layer, triggered)) {
                ended.push_back(
                    {triggered.id, playback.triggers.as_given(triggered), Milliseconds(end)});
            }
        }
    }
    sort_compactly(ended, [](const EndedClip& a, const EndedClip& b) {
        return std::tie(a.time, a.trigger.start, a.id) < std::tie(b.time, b.trigger.start, b.id);
    });
    return ended;
}

}  // namespace tilereel
