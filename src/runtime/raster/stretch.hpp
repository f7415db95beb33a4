#pragma once

#include <cstdint>
#include <span>

#include "tilereel/image.hpp"

namespace tilereel {

/// Fills every row of `target` so that its pixel x is source[columns[x] - columns[0]]. The columns
/// never fall, and `source` holds all that they name.
struct StretchJob {
    std::span<const Color> source;
    const std::int32_t* columns;
    ImageView target;
    double zoom;  ///< From 1 up, the columns rise by at most 1; from 0.5 up, by at most 2.
};

void stretch_row(const StretchJob& job) noexcept;

}  // namespace tilereel
