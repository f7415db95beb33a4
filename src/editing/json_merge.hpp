#pragma once

#include "tilereel/value.hpp"

namespace tilereel {

/// Applies to `original` the edits that turned `before` into `after`. `before` is `original` as the
/// page read it, perhaps with numbers rounded, keys reordered or defaults filled in. Whatever was
/// not edited stays as in `original`.
[[nodiscard]] Value with_edits(const Value& original, const Value& before, const Value& after);

}  // namespace tilereel
