#include "tools/export/export_plan.hpp"

#include <fmt/format.h>

#include <numeric>

#include "io/image/animation_writer.hpp"
#include "runtime/anim/unroll.hpp"
#include "runtime/model/limits.hpp"

namespace tilereel {
namespace {

constexpr std::int64_t longest_loop_ms = 60'000;
constexpr std::int64_t too_long = longest_loop_ms + 1;
/// For a view in which nothing moves, and for the last frame of something that plays once.
constexpr std::int64_t rest_ms = 1000;

/// The length that shows everything met so far.
class LoopLength {
public:
    void add(const Track& track, double start) {
        const Timeline& timeline = track.sequence->timeline;
        if (timeline.loops()) {
            const std::int64_t own = whole_period(timeline).value_or(too_long);
            period_ = std::min(too_long, std::lcm(period_, std::min(own, too_long)));
            return;
        }
        const double last = timeline.duration(timeline.size() - 1);
        const double end = timeline.total() - track.offset.value_or(0) - start;
        if (end - (track.varies_by_cell() ? 0 : last) > 0) {
            once_ = std::max(once_, ceil_coord(end) + (last > 0 ? 0 : rest_ms));
        }
    }

    [[nodiscard]] std::int64_t length() const {
        return period_ == 1 && once_ == 0 ? rest_ms
                                          : ceil_div(std::max<Coord>(1, once_), period_) * period_;
    }
    [[nodiscard]] bool plays_once() const { return once_ > 0; }

private:
    std::int64_t period_ = 1;
    std::int64_t once_ = 0;
};

[[noreturn]] void refuse_frames(const std::filesystem::path& file) {
    throw Error("limit", {file},
                fmt::format("the animation is over the limit of {} frames", limits::export_frames),
                "choose a shorter duration");
}

}  // namespace

ExportPlan plan_export(RendererState& renderer, Size view, const ExportOptions& options,
                       const std::filesystem::path& file) {
    const double start = std::trunc(options.time.count());
    const std::int64_t asked = options.duration ? round_coord(options.duration->count()) : 0;
    if (options.duration && asked < 1) {
        throw Error("bad-value", {file}, "the duration must be at least 1 ms");
    }
    if (asked > limits::export_frames * longest_frame_ms) {
        refuse_frames(file);
    }
    ExportPlan plan;
    LoopLength loop;
    std::vector<bool> met(renderer.scene.bound_tiles.size());
    for (std::int64_t from = 0; from == 0 || from < plan.duration;) {
        if (std::ssize(plan.steps) == limits::export_frames) {
            if (asked > 0) {
                refuse_frames(file);
            }
            plan.duration = from;
            break;
        }
        const double time = start + static_cast<double>(from);
        const Frame frame = renderer.lists.build(view, {Milliseconds(time), options.camera});
        for (const BoundId bound : renderer.scene.bound_tiles.moving()) {
            if (!met[bound]) {
                met[bound] = true;
                loop.add(renderer.scene.bound_tiles.get(bound).track, start);
            }
        }
        plan.steps.push_back({time, from});
        plan.opaque = plan.opaque && (frame.opaque || options.background.a == 255);
        plan.duration = asked > 0 ? asked : std::min(loop.length(), longest_loop_ms);
        from =
            std::clamp(ceil_coord(frame.unchanged.end - start), from + 1, from + longest_frame_ms);
    }
    if (asked == 0 && plan.duration < loop.length()) {
        plan.warnings.push_back(
            {Severity::warning,
             "loop-capped",
             {file},
             fmt::format("a seamless loop would be over {} s or {} frames, so only the first {} ms "
                         "are written",
                         longest_loop_ms / 1000, limits::export_frames, plan.duration),
             "give a duration, or a view with fewer animations"});
    } else if (asked == 0 && loop.plays_once()) {
        plan.warnings.push_back({Severity::warning,
                                 "plays-once",
                                 {file},
                                 "something in view plays only once, and restarts with each loop",
                                 "start at a later time for a seamless loop"});
    }
    return plan;
}

void round_for_gif(ExportPlan& plan, const std::filesystem::path& file) {
    constexpr std::int64_t shortest = 20;
    const auto rounded = [](std::int64_t time) { return (time + 5) / 10 * 10; };
    plan.duration = std::max(shortest, rounded(plan.duration));
    std::vector<ExportPlan::Step> kept;
    for (const ExportPlan::Step& step : plan.steps) {
        const std::int64_t from = rounded(step.from);
        if (kept.empty() ||
            (from - kept.back().from >= shortest && plan.duration - from >= shortest)) {
            kept.push_back({step.time, from});
        } else if (plan.duration - from >= shortest) {
            kept.back().time = step.time;
        }
    }
    if (kept.size() < plan.steps.size()) {
        plan.warnings.push_back({Severity::warning,
                                 "gif-approximated",
                                 {file},
                                 fmt::format("{} of {} frames last under 20 ms, and were left out",
                                             plan.steps.size() - kept.size(), plan.steps.size()),
                                 "APNG and WebP are exact"});
    }
    plan.steps = std::move(kept);
}

}  // namespace tilereel
