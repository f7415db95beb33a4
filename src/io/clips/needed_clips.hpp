#pragma once

#include <cstdint>

#include "tilereel/clip.hpp"
#include "tilereel/sidecars.hpp"

namespace tilereel {

enum class ClipsWritten : std::uint8_t { those_asked_for, all };

/// Throws the Error `broken-sidecar` if `map`, which is about to be written with its clips, would
/// lack one because a sidecar could not be read.
void require_clips(const Map& map, const ClipSet& clips, ClipsWritten written);

}  // namespace tilereel
