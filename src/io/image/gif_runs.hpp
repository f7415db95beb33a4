#pragma once

#include <cstdint>
#include <span>

namespace tilereel {

/// Chooses between two indexes for each pixel of a GIF frame, so that the frame compresses well. A
/// pixel that has not changed looks the same as "leave it" and in its own colour.
///
/// `indexes` and `others` are equally long. Each of `indexes` stays, or becomes that of `others`.
/// `bits` is the code size with which the frame is written.
void choose_longest_runs(std::span<std::uint8_t> indexes, std::span<const std::uint8_t> others,
                         int bits);

}  // namespace tilereel
