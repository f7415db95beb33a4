#pragma once

#include <string_view>

namespace tilereel {

/// Starts the name of a layer's property for a door. The rest names the map behind the door.
inline constexpr std::string_view door_prefix = "change-point-for-";

}  // namespace tilereel
