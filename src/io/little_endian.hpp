#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace tilereel {

/// The number in the `count` bytes at `bytes`, which are at most 4.
[[nodiscard]] inline std::uint32_t little_endian(const char* bytes, int count) noexcept {
    std::uint32_t number = 0;
    for (int index = 0; index < count; ++index) {
        number |= std::uint32_t{static_cast<std::uint8_t>(bytes[index])} << (8 * index);
    }
    return number;
}

/// The lowest `count` bytes of a number.
[[nodiscard]] inline std::string to_little_endian(std::uint64_t number, std::size_t count) {
    std::string bytes(count, '\0');
    for (char& byte : bytes) {
        byte = static_cast<char>(number & 0xFFU);
        number >>= 8U;
    }
    return bytes;
}

}  // namespace tilereel
