#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "tilereel/geometry.hpp"

// Painting a cell ends the clips that were triggered on it before, yet the scene is told of no
// Playback and of no time. So triggers and edits take serials from one counter for the process,
// which says which came first. The triggers of all Playbacks are also counted by place, so that an
// edit far from any of them needs no serial, and a saved game stays small.
namespace tilereel::trigger_census {

/// The highest serial in saved data. Counting on from it stays exact in JavaScript.
inline constexpr std::int64_t last_serial = std::int64_t{1} << 52;

/// A number that is higher than all before it.
[[nodiscard]] std::uint64_t next_serial() noexcept;
/// Makes later serials higher than one that was read from saved data.
void pass_serial(std::uint64_t serial) noexcept;

[[nodiscard]] std::size_t hash_of(std::string_view layer) noexcept;
/// Counts a trigger in with a `step` of 1, and out again with -1.
void count(std::string_view layer, const Rect& cells, int step) noexcept;
/// False only if no Playback has a trigger on this cell of a layer with that hash_of().
[[nodiscard]] bool may_cover(std::size_t layer_hash, Point cell) noexcept;

}  // namespace tilereel::trigger_census
