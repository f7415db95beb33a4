#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tilereel {

/// The LZW codes of a GIF frame, packed into bytes. `bits` is the frame's code size.
///
/// A pixel that has not changed looks the same as "leave it" and in its own colour. So each pixel
/// becomes either its index in `indexes` or that in `others`, whichever makes a longer run.
[[nodiscard]] std::vector<std::uint8_t> encode_runs(std::span<const std::uint8_t> indexes,
                                                    std::span<const std::uint8_t> others, int bits);

}  // namespace tilereel
