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

/// Seeks the first time, up to `until`, at which two stacks differ in a block. It takes each pixel
/// by itself, and so passes over the changes of items that are clear or covered there, and of
/// those that both stacks share. What is left usually repeats far sooner than the whole block.
[[nodiscard]] SearchResult search_by_pixel(const std::array<Stack, 2>& stacks, const Rect& block,
                                           double until, std::int64_t most_steps);

}  // namespace tilereel
