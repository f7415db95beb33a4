#include "runtime/model/number_text.hpp"

#include <cmath>
#include <limits>

#include "runtime/model/text.hpp"

namespace tilereel {
namespace {

/// Removes the first letter of `text` if it is one of `letters`.
bool skip_one_of(std::string_view& text, std::string_view letters) noexcept {
    const bool found = !text.empty() && letters.find(text[0]) != std::string_view::npos;
    text.remove_prefix(found ? 1 : 0);
    return found;
}

bool skip_digits(std::string_view& text) noexcept {
    std::size_t count = 0;
    while (count < text.size() && text[count] >= '0' && text[count] <= '9') {
        ++count;
    }
    text.remove_prefix(count);
    return count > 0;
}

}  // namespace

NumberForm number_form(std::string_view text) noexcept {
    if (text == "NaN" || text == "Infinity" || text == "-Infinity") {
        return NumberForm::word;
    }
    skip_one_of(text, "-");
    if (!skip_one_of(text, "0") && !skip_digits(text)) {
        return NumberForm::none;
    }
    if (text.empty()) {
        return NumberForm::integer;
    }
    if (skip_one_of(text, ".") && !skip_digits(text)) {
        return NumberForm::none;
    }
    if (skip_one_of(text, "eE")) {
        skip_one_of(text, "+-");
        if (!skip_digits(text)) {
            return NumberForm::none;
        }
    }
    return text.empty() ? NumberForm::real : NumberForm::none;
}

double nearest_double(std::string_view text) noexcept {
    using Limits = std::numeric_limits<double>;
    if (const std::optional<double> finite = parse_real(text)) {
        return *finite;
    }
    if (text == "NaN") {
        return Limits::quiet_NaN();
    }
    return text.starts_with('-') ? -Limits::infinity() : Limits::infinity();
}

std::optional<std::int64_t> whole_number(const Value& value) noexcept {
    if (const auto* integer = value.get<std::int64_t>()) {
        return *integer;
    }
    const auto* real = value.get<double>();
    if (real == nullptr || *real != std::floor(*real) || std::abs(*real) >= 0x1p63) {
        return std::nullopt;
    }
    return static_cast<std::int64_t>(*real);
}

std::optional<std::int64_t> parse_whole_number(std::string_view text) noexcept {
    if (const std::optional<std::int64_t> integer = parse_integer(text)) {
        return integer;
    }
    const std::optional<double> real = parse_real(text);
    return real ? whole_number(*real) : std::nullopt;
}

}  // namespace tilereel
