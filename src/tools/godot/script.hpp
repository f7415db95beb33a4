#pragma once

#include <string_view>

namespace tilereel::godot {

/// The GDScript of each scene's root. It is the same for every map, and holds none of its text.
[[nodiscard]] std::string_view animator_script() noexcept;

}  // namespace tilereel::godot
