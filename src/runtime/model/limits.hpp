#pragma once

#include <cstdint>
#include <string_view>

#include "tilereel/diagnostics.hpp"
#include "tilereel/geometry.hpp"

namespace tilereel::limits {

inline constexpr std::int64_t file_bytes = std::int64_t{1} << 30;
inline constexpr int nesting = 256;
inline constexpr std::int64_t cells = std::int64_t{1} << 28;
inline constexpr std::int64_t pixels = std::int64_t{1} << 29;
inline constexpr std::int64_t clip_frames = 65'536;
/// The frames that all the tags of one sheet play, with their repeats.
inline constexpr std::int64_t tag_frames = std::int64_t{1} << 20;
inline constexpr std::int64_t export_frames = 10'000;
/// The values in one class of a Tiled project, and those that classes give to one map.
inline constexpr std::int64_t class_values = 1024;
inline constexpr std::int64_t class_defaults = std::int64_t{1} << 22;
/// Any position, offset or size in a file. It keeps cell positions in pixels within 64 bits.
inline constexpr Coord coordinate = Coord{1} << 31;
/// A side of a cell, as drawn.
inline constexpr Coord tile_side = Coord{1} << 20;

/// Whether both parts are numbers within `coordinate`.
[[nodiscard]] constexpr bool is_coordinate(Vec2 point) noexcept {
    constexpr auto most = static_cast<double>(coordinate);
    return point.x >= -most && point.x <= most && point.y >= -most && point.y <= most;
}

/// Throws unless a picture of this size is within `pixels`.
void check_pixels(Size size, const Location& where);
/// Throws unless all the images of one map are within twice that.
void check_all_pixels(std::int64_t count, const Location& where);
[[noreturn]] void refuse_nesting(const Location& where);
[[noreturn]] void refuse_cells(const Location& where);

}  // namespace tilereel::limits
