#include "runtime/anim/timeline.hpp"

#include <numeric>

#include "runtime/model/arithmetic.hpp"

namespace tilereel {
namespace {

/// Up to this length, sums are taken in playing order, which is exact to the last bit.
constexpr std::int64_t longest_walk = 64;

}  // namespace

Timeline::Timeline(std::vector<double> durations, bool loop)
    : durations_(std::move(durations)),
      count_(std::ssize(durations_)),
      total_(std::accumulate(durations_.begin(), durations_.end(), 0.0)),
      loop_(loop) {
    const auto is_positive = [](double duration) { return duration > 0; };
    if (count_ > longest_walk && std::isfinite(2 * total_) &&
        std::all_of(durations_.begin(), durations_.end() - 1, is_positive)) {
        starts_.push_back(0);
        for (std::int64_t index = 0; index < 2 * count_; ++index) {
            starts_.push_back(starts_.back() + durations_[index % count_]);
        }
    }
}

Timeline::Timeline(std::int64_t count, double duration, bool loop)
    : count_(count),
      uniform_(duration),
      total_(static_cast<double>(count) * duration),
      loop_(loop) {}

double Timeline::duration(std::int64_t index) const noexcept {
    return durations_.empty() ? uniform_ : durations_[index];
}

FrameSpan Timeline::at(double time, std::int64_t phase) const noexcept {
    if (count_ == 1 || !(total_ > 0)) {
        return {};
    }
    if (durations_.empty()) {
        return uniform_at(time, phase);
    }
    if (!loop_) {
        return once(time, phase);
    }
    const double within = floor_mod(time, total_);
    FrameSpan frame = once(within, phase);
    frame.during.narrow({0, total_});
    frame.during = {time - (within - frame.during.begin), time + (frame.during.end - within)};
    return frame;
}

FrameSpan Timeline::once(double time, std::int64_t phase) const noexcept {
    return starts_.empty() ? walk(time, phase) : search(time, phase);
}

FrameSpan Timeline::uniform_at(double time, std::int64_t phase) const noexcept {
    // The remainder is exact, so the quotient comes from it and not from a rounded division.
    const double into = floor_mod(time, uniform_);
    const double steps = std::round((time - into) / uniform_);
    const auto last = static_cast<double>(count_ - 1);
    if (!loop_ && steps <= 0) {
        return {phase, {-forever, uniform_}};
    }
    if (!loop_ && steps >= last) {
        return {(count_ - 1 + phase) % count_, {std::min(time, last * uniform_), forever}};
    }
    const Coord step = to_coord(floor_mod(steps, static_cast<double>(count_)));
    return {(step + phase) % count_, {time - into, time - into + uniform_}};
}

FrameSpan Timeline::walk(double time, std::int64_t phase) const noexcept {
    FrameSpan frame{phase, {}};
    double sum = 0;
    for (std::int64_t step = 1; step < count_; ++step) {
        sum += duration(frame.index);
        if (sum > time) {
            frame.during.end = sum;
            break;
        }
        frame.during.begin = std::max(frame.during.begin, sum);
        frame.index = frame.index + 1 == count_ ? 0 : frame.index + 1;
    }
    return frame;
}

FrameSpan Timeline::search(double time, std::int64_t phase) const noexcept {
    const auto first = starts_.begin() + phase;
    const auto last = first + count_;
    const auto next =
        std::partition_point(first + 1, last, [&](double start) { return start - *first <= time; });
    return {(next - starts_.begin() - 1) % count_,
            {next == first + 1 ? -forever : next[-1] - *first,
             next == last ? forever : *next - *first}};
}

std::vector<std::size_t> playing_order(const TileAnimClip& clip) {
    const std::size_t count = clip.frames.size();
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    if (clip.direction == ClipDirection::reverse) {
        std::reverse(order.begin(), order.end());
    } else if (clip.direction == ClipDirection::ping_pong && count > 1) {
        // A loop reaches the first frame by starting again; a single pass must end on it.
        const std::size_t lowest = clip.loop ? 1 : 0;
        for (std::size_t index = count - 1; index-- > lowest;) {
            order.push_back(index);
        }
    }
    return order;
}

Timeline timeline_of(const TileAnimClip& clip) {
    std::vector<double> durations;
    for (const std::size_t index : playing_order(clip)) {
        durations.push_back(clip.frames[index].duration_ms);
    }
    return {std::move(durations), clip.loop};
}

double TileAnimClip::total_duration_ms() const {
    return frames.empty() ? 0 : timeline_of(*this).total();
}

const TileClipFrame* clip_frame_at(const TileAnimClip& clip, Milliseconds time,
                                   std::int64_t phase) {
    if (clip.frames.empty()) {
        return nullptr;
    }
    const Timeline timeline = timeline_of(clip);
    const FrameSpan frame = timeline.at(time.count(), floor_mod(phase, timeline.size()));
    return &clip.frames[playing_order(clip)[frame.index]];
}

}  // namespace tilereel
