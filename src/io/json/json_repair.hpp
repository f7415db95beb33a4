#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// What happens after the fast parser has rejected a text.
namespace tilereel {

/// `text` with a stand-in for each number that Python or JavaScript writes and the parser refuses.
[[nodiscard]] std::string replace_odd_numbers(std::string_view text);
/// The infinity or NaN that a stand-in means; any other number unchanged.
[[nodiscard]] double restore_number(double parsed) noexcept;

/// Finds the first syntax error, and names its place and its likely cause.
[[noreturn]] void throw_syntax_error(std::string_view text, const std::filesystem::path& file);

}  // namespace tilereel
