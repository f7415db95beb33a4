#include "runtime/anim/unroll.hpp"

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/limits.hpp"

namespace tilereel {

std::optional<std::int64_t> whole_period(const Timeline& timeline) {
    for (int passes = 1; passes <= 1000; ++passes) {
        const double length = timeline.total() * passes;
        if (length >= 0.5 && length < 0x1p50 && std::abs(length - std::round(length)) < 1e-7) {
            return round_coord(length);
        }
    }
    return std::nullopt;
}

Unrolled unroll(const Track& track, Phase phase) {
    constexpr std::int64_t longest = limits::coordinate - 1;
    constexpr double most_repeated_frames = 4096;
    Unrolled result;
    std::int64_t length = longest;
    const bool loops = track.size() > 1 && track.sequence->timeline.loops();
    if (loops) {
        // Fractions of a millisecond come out even after a few passes, if they ever do.
        const double total = track.sequence->timeline.total();
        const std::int64_t period = whole_period(track.sequence->timeline).value_or(0);
        const double passes = static_cast<double>(period) / total;
        result.exact =
            period > 0 && period <= longest &&
            (passes < 1.5 || passes * static_cast<double>(track.size()) <= most_repeated_frames);
        length = result.exact ? period : std::clamp<Coord>(round_coord(total), 1, longest);
        result.drift_ms = result.exact ? 0 : static_cast<double>(length) - total;
    }
    std::vector<Unrolled::Step>& steps = result.steps;
    std::int64_t time = 0;
    bool ended = false;
    for (std::int64_t count = 0; time < length && count < 2 * limits::clip_frames; ++count) {
        const FrameSpan frame = track.at(static_cast<double>(time), phase);
        const TileRef tile = track.tile(frame.index);
        if (steps.empty() || steps.back().tile != tile) {
            if (std::ssize(steps) == limits::clip_frames) {
                break;
            }
            steps.push_back({tile, 0});
        }
        const std::int64_t until = std::min(length, ceil_coord(frame.during.end));
        steps.back().duration_ms += until - time;
        time = until;
        ended = frame.during.end == forever;
    }
    result.exact = result.exact && (loops ? time == length : ended);
    if (!loops || steps.size() == 1) {
        steps.back().duration_ms = 0;
    }
    return result;
}

}  // namespace tilereel
