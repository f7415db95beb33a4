#include "option_values.hpp"

#include <fast_float/fast_float.h>

#include <charconv>
#include <cmath>
#include <concepts>
#include <map>

#include "words.hpp"

namespace tilereel::cli {
namespace {

template <std::integral Integer>
auto read_number(const char* first, const char* last, Integer& number) {
    return std::from_chars(first, last, number);
}

auto read_number(const char* first, const char* last, double& number) {
    return fast_float::from_chars(first, last, number);
}

/// The whole text, less blanks around it and a plus sign, must be the number.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
    text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n+"), text.size()));
    Number number{};
    const char* first = text.data();
    const auto [end, error] = read_number(first, first + text.size(), number);
    const bool whole = error == std::errc{} && end == first + text.size();
    return whole && std::isfinite(static_cast<double>(number)) ? std::optional(number)
                                                               : std::nullopt;
}

template <typename Pair, typename Number>
std::optional<Pair> parse_pair(std::string_view text, std::string_view separators) {
    const std::size_t mark = text.find_first_of(separators);
    const auto first = parse_number<Number>(text.substr(0, mark));
    const auto second =
        parse_number<Number>(mark == std::string_view::npos ? "" : text.substr(mark + 1));
    return first && second ? std::optional(Pair{*first, *second}) : std::nullopt;
}

}  // namespace

std::optional<Vec2> parse_position(std::string_view text) {
    return parse_pair<Vec2, double>(text, ",");
}

std::optional<Point> parse_cell(std::string_view text) {
    return parse_pair<Point, Coord>(text, ",");
}

std::optional<Size> parse_size(std::string_view text) {
    const std::optional<Size> size = parse_pair<Size, Coord>(text, "xX");
    return size && !size->empty() ? size : std::nullopt;
}

std::optional<Color> parse_color(std::string_view text) {
    const std::map<std::string, std::string> names{
        {"transparent", "00000000"}, {"black", "000"}, {"white", "fff"},    {"gray", "808080"},
        {"grey", "808080"},          {"red", "f00"},   {"green", "008000"}, {"blue", "00f"},
        {"yellow", "ff0"},           {"cyan", "0ff"},  {"magenta", "f0f"}};
    std::string digits = lower_case(std::string(text.substr(text.starts_with('#') ? 1 : 0)));
    if (const auto named = names.find(digits); named != names.end()) {
        digits = named->second;
    }
    if (digits.size() == 3) {
        digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    }
    digits += digits.size() == 6 ? "ff" : "";
    if (digits.size() != 8 || digits.find_first_not_of("0123456789abcdef") != std::string::npos) {
        return std::nullopt;
    }
    const auto channel = [&](std::size_t index) {
        return static_cast<std::uint8_t>(std::stoi(digits.substr(2 * index, 2), nullptr, 16));
    };
    return Color{channel(0), channel(1), channel(2), channel(3)};
}

std::optional<Milliseconds> parse_time(std::string_view text) {
    const std::optional<double> number = parse_number<double>(text);
    return number ? std::optional(Milliseconds(*number)) : std::nullopt;
}

std::optional<std::uint64_t> parse_seed(std::string_view text) {
    return parse_number<std::uint64_t>(text);
}

std::optional<std::int64_t> parse_whole(std::string_view text) {
    return parse_number<std::int64_t>(text);
}

}  // namespace tilereel::cli
