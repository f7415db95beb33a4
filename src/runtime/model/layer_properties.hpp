#pragma once

#include <string_view>

// The properties of a layer that mean something to a scene.
namespace tilereel {

/// The bool properties by which a file says LayerSettings::y_sort and LayerSettings::collides.
inline constexpr std::string_view y_sort_property = "y_sort";
inline constexpr std::string_view collides_property = "collides";
/// Layers with one name in this property can be named together, as if they were in a group.
inline constexpr std::string_view sort_group_property = "sort_group";

}  // namespace tilereel
