#pragma once

#include <cstdint>
#include <vector>

namespace tilereel {

/// The frame lengths, in milliseconds, that a format can hold and that browsers play unchanged.
struct FrameRule {
    std::int64_t unit = 1;      ///< Every length is a multiple of this.
    std::int64_t shortest = 1;  ///< A multiple of `unit`.
};

/// Moves the moments at which a picture changes, so that every frame obeys the rule. The largest
/// move is as small as it can be, and then the sum of the squares of them all.
///
/// `changes` rise from 0, and `length` obeys the rule. Returns each one's new moment. Several may
/// share one, and those that are moved to `length` never show.
[[nodiscard]] std::vector<std::int64_t> fit_changes(const std::vector<std::int64_t>& changes,
                                                    std::int64_t length, FrameRule rule);

}  // namespace tilereel
