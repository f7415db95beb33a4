#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "tilereel/value.hpp"

// Numbers as JSON spells them, with Python's NaN, Infinity and -Infinity.
namespace tilereel {

enum class NumberForm : std::uint8_t {
    none,     ///< The text is not a number.
    integer,  ///< Digits alone, with or without a minus sign.
    real,     ///< With a fraction or an exponent.
    word,     ///< NaN, Infinity or -Infinity, which strict JSON lacks.
};

/// Which kind of number the whole of `text` is.
[[nodiscard]] NumberForm number_form(std::string_view text) noexcept;

/// The double nearest to `text`, whose form must not be `none`. A number beyond the range of a
/// double gives infinity or zero.
[[nodiscard]] double nearest_double(std::string_view text) noexcept;

/// `value` as an integer, if it is one or is a real number without a fraction, such as 1.0 or 1e2.
[[nodiscard]] std::optional<std::int64_t> whole_number(const Value& value) noexcept;
/// As whole_number(), from text. Whitespace around the number is ignored.
[[nodiscard]] std::optional<std::int64_t> parse_whole_number(std::string_view text) noexcept;

}  // namespace tilereel
