#pragma once

#include <array>
#include <string_view>

// The word for each enumerator, in the order of its enumeration.
namespace tilereel {

inline constexpr std::array<std::string_view, 5> layer_kind_names{"tile", "object", "image",
                                                                  "group", "other"};
inline constexpr std::array<std::string_view, 5> orientation_names{
    "orthogonal", "isometric", "staggered", "hexagonal", "oblique"};
inline constexpr std::array<std::string_view, 4> blend_mode_names{"normal", "add", "multiply",
                                                                  "screen"};
inline constexpr std::array<std::string_view, 8> shape_kind_names{
    "rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text", "tile"};
inline constexpr std::array<std::string_view, 7> rule_names{
    "clip", "unusable_clip", "tile_animation", "flagged_stride", "stride", "timeline", "still"};
inline constexpr std::array<std::string_view, 3> mode_names{"default", "random_start_times",
                                                            "random_time_offset"};
inline constexpr std::array<std::string_view, 3> direction_names{"forward", "reverse", "ping_pong"};

}  // namespace tilereel
