#pragma once

#include "tilereel/transform.hpp"

namespace tilereel {

/// As diff(), with each pixel of `a` enlarged to `scale` pixels a side.
[[nodiscard]] std::optional<Difference> diff_enlarged(TileLayerRenderer& a, int scale,
                                                      TileLayerRenderer& b);

}  // namespace tilereel
