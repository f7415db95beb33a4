#pragma once

#include <array>
#include <string_view>

namespace tilereel {

/// The words that the command, Python and the editor use, in the order of AnimationRule.
inline constexpr std::array<std::string_view, 6> rule_names{
    "clip", "unusable_clip", "tile_animation", "flagged_stride", "stride", "still"};

}  // namespace tilereel
