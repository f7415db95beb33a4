#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/json/fields.hpp"
#include "tilereel/description.hpp"

// What the JSON data of a saved game has in common. docs/reference/scenes.md has the formats.
namespace tilereel {

inline constexpr std::string_view changes_format = "tilereel-changes";

/// A new object with the "format" and the "version" that open each kind of data.
[[nodiscard]] Value data_header(std::string_view format);
/// Throws Error unless `fields` are those of data with this format, in a version that we know.
void check_data_header(Fields& fields, std::string_view format);
/// Throws Error for a key that was not asked for, since a misspelt one would be a change lost.
void refuse_other_keys(const Fields& fields);

/// A map's grid in words, by which changes know a map that they cannot be for.
[[nodiscard]] std::string grid_words(const Map& map);

/// [x, y]
[[nodiscard]] Value pair_tree(Vec2 pair);
[[nodiscard]] Vec2 read_pair(const Node& node);
/// The items of an array that must have so many.
[[nodiscard]] std::vector<Node> exact_items(const Node& node, std::size_t count);

}  // namespace tilereel
