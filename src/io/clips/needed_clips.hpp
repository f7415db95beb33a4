#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

#include "tilereel/clip.hpp"
#include "tilereel/map.hpp"

namespace tilereel {

/// The names that the map's painted cells and tile objects give in that property.
[[nodiscard]] std::set<std::string> clips_asked_for(const Map& map, std::string_view clip_property);

enum class ClipsWritten : std::uint8_t { those_asked_for, all };

/// As load_clips_for(), for a map that is about to be written with its clips. Throws the Error
/// `broken-sidecar` if it would lack one because a sidecar cannot be read.
[[nodiscard]] ClipSet load_clips_to_write(const Map& map, const ClipOptions& options,
                                          ClipsWritten written);

}  // namespace tilereel
