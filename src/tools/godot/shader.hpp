#pragma once

#include <string>

#include "runtime/model/pixel.hpp"

namespace tilereel::godot {

/// The shader that shows each tile's current frame, from a FrameTable, and blends it.
[[nodiscard]] std::string shader_code(Blend blend);

/// Whether that shader needs a copy of what lies below, since Godot has no such blend mode.
[[nodiscard]] constexpr bool reads_backdrop(Blend blend) noexcept {
    return blend.mode == BlendMode::screen || (blend.mode == BlendMode::add && blend.ceiling < 255);
}

}  // namespace tilereel::godot
