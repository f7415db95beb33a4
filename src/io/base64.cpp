#include "io/base64.hpp"

#include <array>
#include <cstdint>

namespace tilereel {
namespace {

constexpr std::string_view alphabet =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::uint8_t ignored = 64;
constexpr std::uint8_t foreign = 65;

constexpr std::array<std::uint8_t, 256> digit_values = [] {
    std::array<std::uint8_t, 256> values{};
    values.fill(foreign);
    for (const char letter : std::string_view(" \t\r\n=")) {
        values[static_cast<unsigned char>(letter)] = ignored;
    }
    for (std::size_t digit = 0; digit < alphabet.size(); ++digit) {
        values[static_cast<unsigned char>(alphabet[digit])] = static_cast<std::uint8_t>(digit);
    }
    return values;
}();

}  // namespace

std::string to_base64(std::string_view bytes) {
    std::string text;
    text.reserve(bytes.size() / 3 * 4 + 4);
    std::uint32_t bits = 0;
    unsigned count = 0;
    for (const char byte : bytes) {
        bits = (bits << 8U) | static_cast<unsigned char>(byte);
        for (count += 8; count >= 6; count -= 6) {
            text += alphabet[(bits >> (count - 6)) & 63U];
        }
    }
    if (count > 0) {
        text += alphabet[(bits << (6 - count)) & 63U];
    }
    return text.append((4 - text.size() % 4) % 4, '=');
}

std::optional<std::string> from_base64(std::string_view text) {
    std::string bytes(text.size() / 4 * 3 + 3, '\0');
    char* next = bytes.data();
    std::uint32_t bits = 0;
    unsigned count = 0;
    for (const char letter : text) {
        const std::uint8_t digit = digit_values[static_cast<unsigned char>(letter)];
        if (digit == foreign) {
            return std::nullopt;
        }
        if (digit != ignored) {
            bits = (bits << 6U) | digit;
            count += 6;
        }
        if (count >= 8) {
            count -= 8;
            *next++ = static_cast<char>(bits >> count);
        }
    }
    bytes.resize(next - bytes.data());
    return bytes;
}

}  // namespace tilereel
