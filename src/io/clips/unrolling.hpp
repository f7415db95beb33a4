#pragma once

#include <string_view>

#include "tilereel/value.hpp"

// Other readers ignore a clip's "direction". So a saved clip lists its frames as they play, and
// names under "unrolled" the direction that gave that list. Both functions take a sidecar's
// document, and leave the rest of it as it is, faults included.
namespace tilereel {

inline constexpr std::string_view unrolled_key = "unrolled";

[[nodiscard]] Value with_directions_unrolled(Value sidecar);
/// A list that was edited since, so that its direction no longer gives it, stays as it is.
[[nodiscard]] Value with_directions_folded(Value sidecar);

}  // namespace tilereel
