#pragma once

#include <memory>

#include "tilereel/scene.hpp"

namespace tilereel {

/// Lets a scene use a map without copying it. The map must outlive the scene, unchanged.
[[nodiscard]] inline std::shared_ptr<const Map> borrowed(const Map& map) noexcept {
    return {std::shared_ptr<const Map>(), &map};
}

}  // namespace tilereel
