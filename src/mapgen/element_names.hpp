#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tilereel/map.hpp"

// Which element a composite's layer belongs to.
namespace tilereel {

/// The layer property that says so, where the layer's name cannot.
inline constexpr std::string_view element_property = "elementName";

/// What the name alone gives: its words up to the first number, or else the first two. Empty if no
/// word would be left for the layer's type.
[[nodiscard]] std::string short_element_name(std::string_view layer);

/// For each layer, its element; empty if it has none. In "level-1-tree-001-base" the name runs to
/// the second number, unless "level-1" is an element and "level-1-tree-001" states no quantity.
[[nodiscard]] std::vector<std::string> element_names(const std::vector<const Layer*>& layers);

}  // namespace tilereel
