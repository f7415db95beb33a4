#pragma once

#include <optional>
#include <vector>

#include "runtime/anim/track.hpp"

namespace tilereel {

/// The fewest whole milliseconds after which a looping timeline repeats exactly, if that takes at
/// most 1000 passes.
[[nodiscard]] std::optional<std::int64_t> whole_period(const Timeline& timeline);

/// What one cell shows from time 0 on, in whole milliseconds.
struct Unrolled {
    struct Step {
        TileRef tile;
        std::int64_t duration_ms;  ///< 0, on the last step, holds for ever. Otherwise it loops.
        friend auto operator<=>(const Step&, const Step&) = default;
    };
    std::vector<Step> steps;
    bool exact = true;
    double drift_ms = 0;  ///< By how much a loop is longer than it should be.
};

/// The steps of one cell. Neighbours show different tiles, and there are no more steps than a clip
/// may have frames.
[[nodiscard]] Unrolled unroll(const Track& track, Phase phase);

}  // namespace tilereel
