#pragma once

#include "io/image/png_writer.hpp"

namespace tilereel {

/// Writes a still without loss. Only libwebp holds the whole picture. Throws Error if a side is
/// over WebP's limit.
void write_webp(OutputFile& file, Size size, const RowSource& rows);

}  // namespace tilereel
