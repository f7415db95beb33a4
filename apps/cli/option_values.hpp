#pragma once

#include <optional>
#include <string_view>

#include "tilereel/image.hpp"

// The values of options. Each is unset if the text is not one.
namespace tilereel::cli {

/// "X,Y".
[[nodiscard]] std::optional<Vec2> parse_position(std::string_view text);
/// "X,Y", whole.
[[nodiscard]] std::optional<Point> parse_cell(std::string_view text);
/// "WxH", each at least 1.
[[nodiscard]] std::optional<Size> parse_size(std::string_view text);
/// As in CSS: "#RGB", "#RRGGBB", "#RRGGBBAA" or a basic name.
[[nodiscard]] std::optional<Color> parse_color(std::string_view text);
[[nodiscard]] std::optional<Milliseconds> parse_time(std::string_view text);
[[nodiscard]] std::optional<std::uint64_t> parse_seed(std::string_view text);
[[nodiscard]] std::optional<std::int64_t> parse_whole(std::string_view text);

}  // namespace tilereel::cli
