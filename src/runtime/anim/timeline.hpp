#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "tilereel/clip.hpp"

namespace tilereel {

inline constexpr double forever = std::numeric_limits<double>::infinity();

/// The times [begin, end), in milliseconds.
struct Interval {
    double begin = -forever;
    double end = forever;

    [[nodiscard]] bool contains(double time) const noexcept { return time >= begin && time < end; }
    void narrow(const Interval& other) noexcept {
        begin = std::max(begin, other.begin);
        end = std::min(end, other.end);
    }
};

/// A frame, and the stretch of time for which it stays.
struct FrameSpan {
    std::int64_t index = 0;
    Interval during{};
};

/// The timing of frames, whatever they show.
class Timeline {
public:
    /// There must be at least one duration. One that does not loop holds its last frame.
    Timeline(std::vector<double> durations, bool loop);
    /// `count` frames of one duration.
    Timeline(std::int64_t count, double duration, bool loop = true);

    [[nodiscard]] std::int64_t size() const noexcept { return count_; }
    [[nodiscard]] double duration(std::int64_t index) const noexcept;
    [[nodiscard]] double total() const noexcept { return total_; }
    [[nodiscard]] bool loops() const noexcept { return loop_; }

    /// The frame at `time` when playing starts from frame `phase`, which is in [0, size()).
    [[nodiscard]] FrameSpan at(double time, std::int64_t phase = 0) const noexcept;
    /// Like at(), but the last frame is held even if the timeline loops.
    [[nodiscard]] FrameSpan once(double time, std::int64_t phase = 0) const noexcept;

private:
    [[nodiscard]] FrameSpan uniform_at(double time, std::int64_t phase) const noexcept;
    [[nodiscard]] FrameSpan walk(double time, std::int64_t phase) const noexcept;
    [[nodiscard]] FrameSpan search(double time, std::int64_t phase) const noexcept;

    std::vector<double> durations_;  // Empty if uniform.
    std::vector<double> starts_;     // Running sums over two passes; long timelines only.
    std::int64_t count_;
    double uniform_ = 0;
    double total_ = 0;
    bool loop_ = true;
};

/// Indexes into the clip's frames, in the order in which its direction plays them.
[[nodiscard]] std::vector<std::size_t> playing_order(const TileAnimClip& clip);
/// The clip must have frames. Indexes refer to playing_order().
[[nodiscard]] Timeline timeline_of(const TileAnimClip& clip);

/// The hash from which a cell's phase is taken. It is exact for all 32-bit positions.
[[nodiscard]] constexpr std::int64_t phase_hash(Point cell, int tileset) noexcept {
    const auto times = [](std::int64_t value, std::uint64_t factor) {
        return static_cast<std::uint64_t>(value) * factor;
    };
    return static_cast<std::int64_t>(times(cell.x, 73856093) ^ times(cell.y, 19349663) ^
                                     times(tileset, 83492791));
}

}  // namespace tilereel
