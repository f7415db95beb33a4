// In place of the library's parse_real(), for which fast_float has 10 kB of powers that do not
// compress. JavaScript has the same at hand, for the few numbers that need them.

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include "runtime/model/text.hpp"

/// In js/codecs/bridge.js. NaN unless the text is a decimal number.
extern "C" double bridge_number(const char* text, std::size_t bytes);

namespace {

/// The double that is nearest to the quotient. `power` is one of ten, up to 10^19.
double nearest_quotient(std::uint64_t digits, std::uint64_t power) {
    if (digits <= std::uint64_t{1} << 53U) {  // Both are exact, so only the division rounds.
        return static_cast<double>(digits) / static_cast<double>(power);
    }
    // The quotient has over 54 bits, so its last one may stand for any remainder.
    const int shift = 64 + std::countl_zero(digits);
    const __uint128_t scaled = __uint128_t{digits} << shift;
    const __uint128_t quotient = scaled / power;
    return std::ldexp(static_cast<double>(quotient | (quotient * power != scaled ? 1U : 0U)),
                      -shift);
}

}  // namespace

std::optional<double> tilereel::parse_real(std::string_view text) noexcept {
    text = trim(text);
    constexpr int most_digits = 19;
    const bool is_negative = text.starts_with('-');
    std::uint64_t digits = 0;
    std::uint64_t power = 0;  // 0 until the point.
    int count = 0;
    for (const char letter : text.substr(is_negative ? 1 : 0)) {
        if (letter >= '0' && letter <= '9' && count < most_digits) {
            digits = 10 * digits + (letter - '0');
            power *= 10;
            ++count;
        } else if (letter == '.' && power == 0) {
            power = 1;
        } else {
            const double number = bridge_number(&text.front(), text.size());
            return std::isfinite(number) ? std::optional(number) : std::nullopt;
        }
    }
    const double size = nearest_quotient(digits, power > 0 ? power : 1);
    return count > 0 ? std::optional(is_negative ? -size : size) : std::nullopt;
}
