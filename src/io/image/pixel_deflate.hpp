#pragma once

#include <string>
#include <string_view>

#include "tilereel/geometry.hpp"

namespace tilereel {

/// Compresses unfiltered PNG scanlines of `width` pixels, each of `channels` (3 or 4) bytes.
/// Gives deflate blocks (RFC 1951), none marked final, that end on a byte boundary.
/// It looks only for repeats of whole pixels, which is what a picture of tiles is made of.
[[nodiscard]] std::string deflate_pixels(std::string_view lines, Coord width, int channels);

}  // namespace tilereel
