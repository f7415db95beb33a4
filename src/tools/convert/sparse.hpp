#pragma once

#include "tilereel/map.hpp"

namespace tilereel {

/// Makes a huge orthogonal Tiled map infinite if it is mostly empty, so that only the chunks that
/// hold cells are written, and warns of it.
void chunk_if_sparse(Map& map);

}  // namespace tilereel
