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

/// Throws the Error `broken-sidecar` if `map`, which is about to be written with its clips, would
/// lack one because a sidecar could not be read.
void require_clips(const Map& map, const ClipSet& clips, ClipsWritten written);

}  // namespace tilereel
