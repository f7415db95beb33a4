#pragma once

#include <string>
#include <string_view>

#include "tilereel/value.hpp"

namespace tilereel {

/// Changes `text`, which parses as `was`, as little as possible so that it parses as `now`. New
/// values are formatted like their neighbours.
[[nodiscard]] std::string patched_json(std::string_view text, const Value& was, const Value& now);

}  // namespace tilereel
