#include "mapgen/state/js_number.hpp"

#include <array>
#include <cmath>
#include <limits>

#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

std::string_view without_blanks(std::string_view text) {
    constexpr auto blanks = std::to_array<std::u8string_view>(
        {u8"\u00A0", u8"\u1680", u8"\u2000", u8"\u2001", u8"\u2002", u8"\u2003", u8"\u2004",
         u8"\u2005", u8"\u2006", u8"\u2007", u8"\u2008", u8"\u2009", u8"\u200A", u8"\u2028",
         u8"\u2029", u8"\u202F", u8"\u205F", u8"\u3000", u8"\uFEFF"});
    for (std::size_t before = text.size() + 1; text.size() < before;) {
        before = text.size();
        text = trim(text);
        for (const std::u8string_view letters : blanks) {
            const std::string_view blank(reinterpret_cast<const char*>(letters.data()),
                                         letters.size());
            text.remove_prefix(text.starts_with(blank) ? blank.size() : 0);
            text.remove_suffix(text.ends_with(blank) ? blank.size() : 0);
        }
    }
    return text;
}

double in_base(std::string_view digits, std::size_t base) {
    double value = digits.empty() ? not_a_number : 0;
    for (const char letter : ascii_lower(digits)) {
        const std::size_t digit = std::string_view("0123456789abcdef").find(letter);
        value = digit < base ? value * static_cast<double>(base) + static_cast<double>(digit)
                             : not_a_number;
    }
    return value;
}

double from_text(std::string_view text) {
    text = without_blanks(text);
    if (text.empty()) {
        return 0;
    }
    const std::string prefix = ascii_lower(text.substr(0, 2));
    for (const auto& [mark, base] : {std::pair{"0x", 16}, std::pair{"0o", 8}, std::pair{"0b", 2}}) {
        if (prefix == mark) {
            return in_base(text.substr(2), base);
        }
    }
    if (const std::optional<double> number = parse_real(text)) {
        return *number;
    }
    const double sign = text.starts_with('-') ? -1 : 1;
    const std::string_view digits =
        text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    if (digits == "Infinity") {
        return sign * infinity;
    }
    // What is left is either no number at all, or one beyond the range of a double.
    const std::size_t mark = digits.find_first_of("eE");
    const std::optional<std::int64_t> exponent =
        mark == std::string_view::npos ? 1 : parse_integer(digits.substr(mark + 1));
    const bool is_decimal = mark != 0 && digits.find_first_of("0123456789") < mark &&
                            digits.find_first_not_of("0123456789.") == mark &&
                            digits.find('.') == digits.rfind('.') &&
                            digits.find(' ') == std::string_view::npos;
    if (!exponent || !is_decimal) {
        return not_a_number;
    }
    return *exponent > 0 ? sign * infinity : 0;
}

}  // namespace

double js_number(const Value& value) {
    if (const std::optional<double> number = value.number()) {
        return *number;
    }
    if (const auto* text = value.get<std::string>()) {
        return from_text(*text);
    }
    if (const auto* items = value.get<Value::Array>()) {  // An array is first turned into text.
        if (items->empty()) {
            return 0;
        }
        return items->size() > 1 || items->front().get<bool>() != nullptr
                   ? not_a_number
                   : js_number(items->front());
    }
    if (value.get<Value::Object>() != nullptr) {
        return not_a_number;
    }
    return value.truthy() ? 1 : 0;
}

}  // namespace tilereel
