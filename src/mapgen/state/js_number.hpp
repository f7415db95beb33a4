#pragma once

#include "tilereel/value.hpp"

namespace tilereel {

/// What JavaScript's Number() makes of a value. The editor's durations are defined by it.
[[nodiscard]] double js_number(const Value& value);

}  // namespace tilereel
