#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

// The rules of the PNG format that more than one reader or writer needs.
namespace tilereel {

/// The bytes of a chunk's length, name and checksum.
constexpr std::size_t png_chunk_frame = 12;

/// The four-byte number at `offset`, which must lie within `bytes`.
[[nodiscard]] inline std::uint32_t png_number(std::string_view bytes, std::size_t offset) noexcept {
    const auto byte = [&](std::size_t index) {
        return std::uint32_t{static_cast<std::uint8_t>(bytes[offset + index])};
    };
    return byte(0) << 24U | byte(1) << 16U | byte(2) << 8U | byte(3);
}

/// What the Paeth filter predicts of a byte from its three neighbours.
[[nodiscard]] inline int paeth(int left, int up, int corner) noexcept {
    const int from_left = std::abs(up - corner);
    const int from_up = std::abs(left - corner);
    const int from_corner = std::abs(left + up - 2 * corner);
    const int other = from_up <= from_corner ? up : corner;
    return from_left <= std::min(from_up, from_corner) ? left : other;
}

}  // namespace tilereel
