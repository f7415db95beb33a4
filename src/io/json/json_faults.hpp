#pragma once

#include <rapidjson/error/error.h>

#include <cstddef>
#include <filesystem>
#include <string_view>

// Turns the parser's result into an error with a line, a column and a likely cause.
namespace tilereel {

/// Whether `letter` can be part of a number or of an unquoted word, such as true, NaN or 12px.
[[nodiscard]] constexpr bool is_json_word_letter(char letter) noexcept {
    return (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') ||
           (letter >= 'A' && letter <= 'Z') || letter == '.' || letter == '-' || letter == '+';
}

/// The run of such letters that starts at `offset`. It may be empty.
[[nodiscard]] std::string_view json_word_at(std::string_view text, std::size_t offset) noexcept;

/// Throws Error for the first fault in `text`, if it has one: the parser's error, or something that
/// the parser lets pass (bad UTF-8, half a surrogate pair, a NUL). `stop` is how far it has read.
void refuse_json_faults(std::string_view text, rapidjson::ParseResult result, std::size_t stop,
                        const std::filesystem::path& file);

}  // namespace tilereel
