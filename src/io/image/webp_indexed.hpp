#pragma once

#include <string>

#include "io/image/png_colors.hpp"
#include "tilereel/image.hpp"

namespace tilereel {

/// The lossless WebP bitstream (RFC 9649, section 3) of a picture whose palette is `colors`.
[[nodiscard]] std::string indexed_webp_stream(const Image& image, const PngColors& colors);

}  // namespace tilereel
