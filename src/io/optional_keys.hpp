#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "io/json/fields.hpp"
#include "tilereel/image.hpp"
#include "tilereel/map_object.hpp"

// Keys that a file may leave out, and without which a map is still usable.
namespace tilereel {

// Each reads a key only if a field can hold its value. Any other value stays among the unknown
// keys, so that saving writes it back.
[[nodiscard]] std::string take_text(Fields& fields, std::string_view key);
[[nodiscard]] std::optional<double> take_number(Fields& fields, std::string_view key);
[[nodiscard]] std::optional<bool> take_flag(Fields& fields, std::string_view key);
[[nodiscard]] std::optional<Color> take_color(Fields& fields, std::string_view key);
/// A text that is not empty.
[[nodiscard]] std::string take_name(Fields& fields, std::string_view key);
/// A whole number that is at least `least`.
[[nodiscard]] std::optional<std::int64_t> take_count(Fields& fields, std::string_view key,
                                                     std::int64_t least = 0);
/// A whole number of pixels from 1 to 2^31; otherwise 0.
[[nodiscard]] Coord take_length(Fields& fields, std::string_view key);

/// The enumerator whose index is that of the key's text in `words`.
template <typename Enum, std::size_t count>
[[nodiscard]] std::optional<Enum> take_word(Fields& fields, std::string_view key,
                                            const std::array<std::string_view, count>& words) {
    const auto index = std::ranges::find(words, fields.node().value()[key].text()) - words.begin();
    if (index == std::ssize(words)) {
        return std::nullopt;
    }
    fields.any(key);
    return static_cast<Enum>(index);
}

/// The bit of `key` in StatedKeys, or 0 if it has none.
[[nodiscard]] StatedKeys key_bit(std::string_view key) noexcept;
/// The keys that were read from `fields` into an element whose unknown keys are `extra`.
[[nodiscard]] StatedKeys keys_read(const Fields& fields, const Value& extra);
/// Sets `key` in `tree`, unless `value` is the key's default and the file did not state the key.
void set_optional(Value& tree, std::string_view key, Value value, const Value& usual,
                  StatedKeys stated = 0);
/// Sets `key` in `tree` unless `value` is null, false, 0 or empty.
void set_if_any(Value& tree, std::string_view key, Value value);
/// Sets `key` in `tree` if `count` is set.
void set_count(Value& tree, std::string_view key, std::optional<std::int64_t> count);

}  // namespace tilereel
