#include "runtime/model/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace tilereel {
namespace {

template <typename Number>
std::optional<Number> parse_whole(std::string_view text, int base = 10) noexcept {
    Number value{};
    const char* begin = text.data();
    const char* end = begin + text.size();
    const auto result = std::from_chars(begin, end, value, base);
    return result.ec == std::errc{} && result.ptr == end ? std::optional(value) : std::nullopt;
}

std::string_view without_plus(std::string_view text) noexcept {
    return text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
}

bool within_edits(std::string_view a, std::string_view b, int edits) {
    while (!a.empty() && !b.empty() && a.front() == b.front()) {
        a.remove_prefix(1);
        b.remove_prefix(1);
    }
    if (a.empty() || b.empty()) {
        return std::ssize(a) + std::ssize(b) <= edits;
    }
    return edits > 0 &&
           (within_edits(a.substr(1), b, edits - 1) || within_edits(a, b.substr(1), edits - 1) ||
            within_edits(a.substr(1), b.substr(1), edits - 1));
}

}  // namespace

std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path path_from_utf8(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string ascii_lower(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return lower;
}

std::string_view trim(std::string_view text) noexcept {
    constexpr std::string_view blanks = " \t\r\n\f\v";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0, end = 0; end < text.size(); start = end + 1) {
        end = std::min(text.find(separator, start), text.size());
        parts.push_back(text.substr(start, end - start));
    }
    return parts;
}

std::string quote(std::string_view text) {
    std::size_t length = 200;
    if (text.size() <= length) {
        return fmt::format("'{}'", text);
    }
    while (length > 0 && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U) {
        --length;  // Never cut inside a UTF-8 character.
    }
    return fmt::format("'{}...'", text.substr(0, length));
}

std::string printable(const std::string& text) {
    std::string shown;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < 0x20 || byte == 0x7F) {
            shown += fmt::format("\\x{:02x}", byte);
        } else {
            shown += letter;
        }
    }
    return shown;
}

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::optional<std::int64_t> parse_integer(std::string_view text) noexcept {
    return parse_whole<std::int64_t>(without_plus(trim(text)));
}

std::optional<double> parse_real(std::string_view text) noexcept {
    text = without_plus(trim(text));
    double value = 0;
    const char* begin = text.data();
    const char* end = begin + text.size();
    // Its error is not asked for, since releases differ on whether a number that rounds to 0 is
    // one.
    const bool is_number = begin != end && fast_float::from_chars(begin, end, value).ptr == end;
    return is_number && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::string format_real(double value) { return fmt::format("{}", value); }

std::optional<Color> parse_argb(std::string_view text) noexcept {
    if (text.starts_with('#')) {
        text.remove_prefix(1);
    }
    const auto bits = parse_whole<std::uint32_t>(text, 16);
    if (!bits || (text.size() != 6 && text.size() != 8)) {
        return std::nullopt;
    }
    const auto byte = [all = *bits](unsigned shift) {
        return static_cast<std::uint8_t>(all >> shift);
    };
    return Color{byte(16), byte(8), byte(0), text.size() == 8 ? byte(24) : std::uint8_t{255}};
}

std::string format_argb(Color color) {
    const std::string alpha = color.a == 255 ? "" : fmt::format("{:02x}", color.a);
    return fmt::format("#{}{:02x}{:02x}{:02x}", alpha, color.r, color.g, color.b);
}

bool looks_like(std::string_view a, std::string_view b) {
    const std::size_t length = std::min(a.size(), b.size());
    const int edits = (length >= 3 ? 1 : 0) + (length >= 5 ? 1 : 0);
    return within_edits(ascii_lower(a), ascii_lower(b), edits);
}

}  // namespace tilereel
