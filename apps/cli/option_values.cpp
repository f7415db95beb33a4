#include "option_values.hpp"

#include <charconv>
#include <map>

#include "runtime/model/text.hpp"

namespace tilereel::cli {
namespace {

template <typename Pair, typename Parse>
std::optional<Pair> parse_pair(std::string_view text, char separator, const Parse& parse) {
    const std::vector<std::string_view> parts = split(text, separator);
    const auto first = parts.size() == 2 ? parse(parts[0]) : std::nullopt;
    const auto second = parts.size() == 2 ? parse(parts[1]) : std::nullopt;
    return first && second ? std::optional(Pair{*first, *second}) : std::nullopt;
}

}  // namespace

std::optional<Vec2> parse_position(std::string_view text) {
    return parse_pair<Vec2>(text, ',', parse_real);
}

std::optional<Point> parse_cell(std::string_view text) {
    return parse_pair<Point>(text, ',', parse_integer);
}

std::optional<Size> parse_size(std::string_view text) {
    const std::optional<Size> size = parse_pair<Size>(ascii_lower(text), 'x', parse_integer);
    return size && !size->empty() ? size : std::nullopt;
}

std::optional<Color> parse_color(std::string_view text) {
    const std::map<std::string, std::string> names{
        {"transparent", "00000000"}, {"black", "000"}, {"white", "fff"},    {"gray", "808080"},
        {"grey", "808080"},          {"red", "f00"},   {"green", "008000"}, {"blue", "00f"},
        {"yellow", "ff0"},           {"cyan", "0ff"},  {"magenta", "f0f"}};
    std::string digits = ascii_lower(text.substr(text.starts_with('#') ? 1 : 0));
    if (const auto named = names.find(digits); named != names.end()) {
        digits = named->second;
    }
    if (digits.size() == 3) {
        digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    }
    return parse_argb(digits.size() == 8 ? digits.substr(6) + digits.substr(0, 6) : digits);
}

std::optional<Milliseconds> parse_time(std::string_view text) {
    const std::optional<double> number = parse_real(text);
    return number ? std::optional(Milliseconds(*number)) : std::nullopt;
}

std::optional<std::uint64_t> parse_seed(std::string_view text) {
    std::uint64_t seed = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(seed)
                                                                    : std::nullopt;
}

}  // namespace tilereel::cli
