#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "tools/diff/stack.hpp"

namespace tilereel {

struct SearchResult {
    std::optional<double> unlike_at{};
    bool complete = true;  ///< False if the steps ran out, so that a difference may be unseen.
};

/// Finds the first time, up to `until`, at which two stacks differ in a block. It examines each
/// pixel by itself. So it can skip the changes of items that are clear or covered at that pixel,
/// and of items that both stacks share. The rest usually repeats far sooner than the whole block.
[[nodiscard]] SearchResult search_by_pixel(const std::array<Stack, 2>& stacks, const Rect& block,
                                           double until, std::int64_t most_steps);

}  // namespace tilereel
