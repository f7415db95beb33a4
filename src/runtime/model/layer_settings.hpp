#pragma once

#include <string_view>

#include "tilereel/edits.hpp"
#include "tilereel/queries.hpp"

// A layer's settings, the properties that state some of them, and what a group hands down.
namespace tilereel {

/// The bool properties by which a file says LayerSettings::y_sort and LayerSettings::collides.
inline constexpr std::string_view y_sort_property = "y_sort";
inline constexpr std::string_view collides_property = "collides";
/// Layers with one name in this property can be named together, as if they were in a group.
inline constexpr std::string_view sort_group_property = "sort_group";

/// The settings that a layer's file gives it.
[[nodiscard]] LayerSettings settings_of(const Layer& layer);
/// Combines the settings of `placed.layer` with the placement of the group around it. For an
/// outermost layer, pass a default LayerPlacement.
void inherit(LayerPlacement& placed, const LayerSettings& own,
             const LayerPlacement& group) noexcept;

}  // namespace tilereel
