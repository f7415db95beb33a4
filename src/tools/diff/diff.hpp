#pragma once

#include "tilereel/transform.hpp"

namespace tilereel {

/// As diff(), with each pixel of `a` enlarged to `scale` pixels a side.
[[nodiscard]] std::optional<Difference> diff_enlarged(const Scene& a, int scale, const Scene& b);

}  // namespace tilereel
