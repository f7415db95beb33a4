#include "tools/export/export_plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <unordered_set>
#include <utility>

#include "io/image/animation_writer.hpp"
#include "runtime/anim/unroll.hpp"
#include "runtime/model/limits.hpp"
#include "tools/export/patches.hpp"

namespace tilereel {
namespace {

constexpr std::int64_t longest_loop_ms = 60'000;
constexpr std::int64_t too_long = longest_loop_ms + 1;
/// How long an export shows a view in which nothing moves, or a last frame that is held for ever.
constexpr std::int64_t rest_ms = 1000;

/// Works out the shortest length that shows each added track in full, and loops without a seam.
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

ExportPlan plan_export(ExportSubject& subject, Size view, const ExportOptions& options,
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
    Patches patches(subject, view, options);
    std::unordered_set<const Track*> met;
    for (std::int64_t from = 0; from == 0 || from < plan.duration;) {
        if (std::ssize(plan.steps) == limits::export_frames) {
            if (asked > 0) {
                refuse_frames(file);
            }
            plan.duration = from;
            break;
        }
        const double time = start + static_cast<double>(from);
        patches.list_changed(time, [&](const Rect& /*area*/, const ExportSubject::Listed& frame) {
            subject.for_each_moving([&](const Track& track) {
                if (met.insert(&track).second) {
                    loop.add(track, start);
                }
            });
            plan.opaque = plan.opaque && (frame.opaque || options.background.a == 255);
        });
        plan.steps.push_back({time, from});
        plan.duration = asked > 0 ? asked : std::min(loop.length(), longest_loop_ms);
        from = std::clamp(ceil_coord(patches.next_change() - start), from + 1,
                          from + longest_frame_ms);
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

bool needs_fitting(const ExportPlan& plan, FrameRule rule) {
    std::int64_t end = plan.duration;
    return std::any_of(plan.steps.rbegin(), plan.steps.rend(), [&](const ExportPlan::Step& step) {
        const std::int64_t length = std::exchange(end, step.from) - step.from;
        return length < rule.shortest || length % rule.unit != 0;
    });
}

std::string fit_frames(ExportPlan& plan, FrameRule rule) {
    if (!needs_fitting(plan, rule)) {
        return {};
    }
    const std::int64_t asked = plan.duration;
    plan.duration = std::max(rule.shortest, (asked + rule.unit / 2) / rule.unit * rule.unit);
    std::vector<std::int64_t> changes(plan.steps.size());
    std::transform(plan.steps.begin(), plan.steps.end(), changes.begin(),
                   [](const ExportPlan::Step& step) { return step.from; });
    const std::vector<std::int64_t> moments = fit_changes(changes, plan.duration, rule);
    std::vector<ExportPlan::Step> kept;
    std::int64_t largest = 0;
    for (std::size_t index = 0; index < moments.size(); ++index) {
        largest = std::max(largest, std::abs(moments[index] - changes[index]));
        if (!kept.empty() && kept.back().from == moments[index]) {
            kept.pop_back();
        }
        if (moments[index] < plan.duration) {
            kept.push_back({plan.steps[index].time, moments[index]});
        }
    }
    std::vector<std::string> said;
    if (largest > 0) {
        said.push_back(fmt::format("changes come up to {} ms early or late", largest));
    }
    if (kept.size() < changes.size()) {
        said.push_back(fmt::format("{} of {} frames are left out", changes.size() - kept.size(),
                                   changes.size()));
    }
    if (plan.duration != asked) {
        said.push_back(fmt::format("the loop takes {} ms instead of {}", plan.duration, asked));
    }
    plan.steps = std::move(kept);
    return fmt::format("{}", fmt::join(said, ", and "));
}

}  // namespace tilereel
