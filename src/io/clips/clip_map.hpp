#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/files/loading.hpp"
#include "io/json/fields.hpp"
#include "io/json/json_parser.hpp"

// The map JSON that tile clips belong to.
namespace tilereel {

[[nodiscard]] Map read_clip_map(ParsedJson& json, const std::filesystem::path& file,
                                Loading& loading);
/// The text of `file`. The origin shift is undone. Throws Error if it would be too large to read.
[[nodiscard]] std::string write_clip_map(const Map& map, const std::filesystem::path& file);

/// "x;y", with any one ASCII punctuation mark between the numbers.
[[nodiscard]] std::optional<Point> parse_point(std::string_view text) noexcept;
[[nodiscard]] std::string format_point(Point point);
[[nodiscard]] Point read_point(const Node& node);
/// The members of an object that may be absent.
[[nodiscard]] Properties read_plain_properties(const std::optional<Node>& object);
[[nodiscard]] Value plain_properties_tree(const Properties& properties);
/// In this format, null stands for an absent value only where the key is optional in the editor.
void reject_nulls(const Node& object, std::initializer_list<std::string_view> keys);

/// Moves everything so that nothing lies above or left of the origin, then by
/// `options.offset_tiles`, and grows the map's size to cover it.
void shift_origin(Map& map, Loading& loading);

}  // namespace tilereel
