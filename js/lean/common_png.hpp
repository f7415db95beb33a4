#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "tilereel/image.hpp"

namespace tilereel::js {

/// Decodes a PNG of the usual kind, in a tenth of libpng's code. Unset for one that is interlaced,
/// animated or of 16 bits, and for any fault: libpng is to judge those. Throws Error only for a
/// size that decode_png() refuses too.
[[nodiscard]] std::optional<Image> decode_common_png(std::string_view bytes,
                                                     const std::filesystem::path& file);

}  // namespace tilereel::js
