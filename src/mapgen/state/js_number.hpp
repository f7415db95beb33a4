#pragma once

#include "tilereel/value.hpp"

namespace tilereel {

/// Reads a duration or a count of an editor state, which a form field may have left as text. As in
/// JavaScript, null, false and blank text are 0, true is 1, and decimal text is its number. Any
/// other value is NaN.
[[nodiscard]] double js_number(const Value& value);

}  // namespace tilereel
