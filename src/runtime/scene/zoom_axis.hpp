#pragma once

#include <stdexcept>

#include "runtime/model/arithmetic.hpp"

namespace tilereel {

/// The rule of Camera, along x or y.
class ZoomAxis {
public:
    ZoomAxis() = default;
    ZoomAxis(double position, double zoom) : zoom_(zoom) {
        if (!std::isfinite(position) || !(zoom >= 0x1p-10 && zoom <= 0x1p10)) {
            throw std::invalid_argument(
                "the camera must be finite, and the zoom from 1/1024 to 1024");
        }
        first_ = std::clamp(ceil_coord(position * zoom), -farthest, farthest);
    }

    /// The pixel of the enlargement at which the screen starts.
    [[nodiscard]] Coord first() const noexcept { return first_; }

    [[nodiscard]] Coord shown_at(Coord on_screen) const noexcept {
        return floor_coord((static_cast<double>(first_ + on_screen) + 0.5) / zoom_);
    }

    /// The first pixel of the screen that shows `in_world` or one beyond it.
    [[nodiscard]] Coord edge_of(Coord in_world) const noexcept {
        const Coord guess = ceil_coord(static_cast<double>(in_world) * zoom_ - 0.5) - first_;
        // The product and the quotient may round differently.
        return guess + (shown_at(guess) < in_world ? 1 : shown_at(guess - 1) >= in_world ? -1 : 0);
    }

    /// The position of a camera whose screen starts at this pixel of ours.
    [[nodiscard]] double position_at(Coord on_screen) const noexcept {
        const auto wanted = static_cast<double>(first_ + on_screen);
        const double position = wanted / zoom_;
        return position * zoom_ > wanted ? std::nextafter(position, -0x1p100) : position;
    }

private:
    /// Beyond every map, and within the halves that a double can hold.
    static constexpr Coord farthest = Coord{1} << 51;

    double zoom_ = 1;
    Coord first_ = 0;
};

}  // namespace tilereel
