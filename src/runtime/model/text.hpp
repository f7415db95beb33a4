#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tilereel/image.hpp"

namespace tilereel {

/// UTF-8, with forward slashes.
[[nodiscard]] std::string to_utf8(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path path_from_utf8(std::string_view text);

[[nodiscard]] std::string ascii_lower(std::string_view text);
[[nodiscard]] std::string_view trim(std::string_view text) noexcept;
/// Empty parts are kept; an empty text has none.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
/// In quotes for a message, cut short if it is long.
[[nodiscard]] std::string quote(std::string_view text);
/// With control characters escaped: a name from a file must not steer a terminal.
[[nodiscard]] std::string printable(const std::string& text);
/// "1 tile", "2 tiles".
[[nodiscard]] std::string counted(std::int64_t count, std::string_view noun);

/// The whole text, less surrounding blanks, must be the number. The locale plays no part.
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view text) noexcept;
/// Finite numbers only.
[[nodiscard]] std::optional<double> parse_real(std::string_view text) noexcept;
/// The shortest text that reads back exactly; whole numbers have no fraction.
[[nodiscard]] std::string format_real(double value);

/// Tiled's "#RRGGBB" or "#AARRGGBB"; the "#" is optional.
[[nodiscard]] std::optional<Color> parse_argb(std::string_view text) noexcept;
[[nodiscard]] std::string format_argb(Color color);

/// Whether two names differ only by letter case or by a slip of one or two letters.
[[nodiscard]] bool looks_like(std::string_view a, std::string_view b);

}  // namespace tilereel
