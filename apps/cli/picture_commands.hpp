#pragma once

#include <string>

#include "tilereel/transform.hpp"

namespace tilereel::cli {

/// Where two pictures of these sizes differ, in words.
[[nodiscard]] std::string describe(const Difference& difference, Size a, Size b);

}  // namespace tilereel::cli
