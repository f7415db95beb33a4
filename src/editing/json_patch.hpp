#pragma once

#include <string>
#include <string_view>

#include "tilereel/value.hpp"

namespace tilereel {

/// `text`, which parses as `was`, changed as little as possible so that it parses as `now`. What is
/// new is laid out like its neighbours.
[[nodiscard]] std::string patched_json(std::string_view text, const Value& was, const Value& now);

}  // namespace tilereel
