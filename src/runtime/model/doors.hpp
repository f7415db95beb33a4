#pragma once

#include <string>
#include <string_view>

namespace tilereel {

/// Starts the name of a layer's property for a door. The rest names the map behind the door.
inline constexpr std::string_view door_prefix = "change-point-for-";

inline constexpr std::string_view own_mark = "default-";

[[nodiscard]] inline std::string arrival_key(std::string_view part, std::string_view map) {
    return "return-point-" + std::string(part) + "-" + std::string(map);
}

}  // namespace tilereel
