#pragma once

#include <array>
#include <cstdint>

#include "tilereel/image.hpp"

namespace tilereel {

/// Two pixels of a picture, which differ unless it is all one colour. So whatever is blank, in any
/// colour, either lacks one of them or is that very picture.
class PixelMarks {
public:
    /// Marks `area` of `target`, and searches it only if the last places no longer serve.
    void take(const ImageView& target, const Rect& area) noexcept;
    /// `target` must have the size of the one that was marked.
    [[nodiscard]] bool are_on(const ImageView& target) const noexcept;

private:
    Rect area_;
    Point second_;  // The first is the area's corner.
    std::array<std::uint32_t, 2> values_{};
};

}  // namespace tilereel
