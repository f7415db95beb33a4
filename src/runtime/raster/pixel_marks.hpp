#pragma once

#include <array>
#include <cstdint>

#include "tilereel/image.hpp"

namespace tilereel {

/// Remembers two unlike pixels of a target, to notice when it has been wiped. A blank target of any
/// colour lacks one of them, unless the picture itself was all that colour.
class PixelMarks {
public:
    /// Marks `area` of `target`, and searches it only if the last places no longer serve.
    void take(const ImageView& target, const Rect& area) noexcept;
    /// Whether `target` still has both pixels. It must have the size of the one that was marked.
    [[nodiscard]] bool are_on(const ImageView& target) const noexcept;

private:
    Rect area_;
    Point second_;  // The place of the second pixel. The first is at the area's corner.
    std::array<std::uint32_t, 2> values_{};
};

}  // namespace tilereel
