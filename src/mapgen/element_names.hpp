#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tilereel/map.hpp"

// Works out which element each layer of a composite belongs to.
namespace tilereel {

/// The layer property that names the element, for layers whose own names cannot.
inline constexpr std::string_view element_property = "elementName";

/// The element's name as far as a layer's name tells it: the words up to the first number, or else
/// the first two. Empty if no word would be left for the layer's type.
[[nodiscard]] std::string short_element_name(std::string_view layer);

/// For each layer, its element; empty if it has none. In "level-1-tree-001-base" the name runs to
/// the second number, unless "level-1" is an element and "level-1-tree-001" states no quantity.
[[nodiscard]] std::vector<std::string> element_names(const std::vector<const Layer*>& layers);

}  // namespace tilereel
