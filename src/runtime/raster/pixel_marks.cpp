#include "runtime/raster/pixel_marks.hpp"

#include <cstddef>
#include <cstring>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/pixel_layout.hpp"

namespace tilereel {
namespace {

std::uint32_t bits_at(const ImageView& view, Point at) noexcept {
    std::uint32_t bits = 0;
    std::memcpy(&bits, bytes_at(view, at), pixel_bytes(view.format));
    return bits;
}

/// A pixel that is unlike the area's corner, or else that corner.
Point unlike_corner(const ImageView& view, const Rect& area) noexcept {
    const Point first = corner(area);
    for (Coord y = area.y; y < area.bottom(); ++y) {
        if (y > area.y && step_of(view) == pixel_bytes(view.format) &&
            std::memcmp(bytes_at(view, {area.x, y}), bytes_at(view, first),
                        area.width * step_of(view)) == 0) {
            continue;
        }
        for (Coord x = area.x; x < area.right(); ++x) {
            if (bits_at(view, {x, y}) != bits_at(view, first)) {
                return {x, y};
            }
        }
    }
    return first;
}

}  // namespace

void PixelMarks::take(const ImageView& target, const Rect& area) noexcept {
    area_ = area;
    if (area.empty()) {
        return;
    }
    values_[0] = bits_at(target, corner(area));
    if (!area.contains(second_) || bits_at(target, second_) == values_[0]) {
        second_ = unlike_corner(target, area);
    }
    values_[1] = bits_at(target, second_);
}

bool PixelMarks::are_on(const ImageView& target) const noexcept {
    return area_.empty() ||
           (bits_at(target, corner(area_)) == values_[0] && bits_at(target, second_) == values_[1]);
}

}  // namespace tilereel
