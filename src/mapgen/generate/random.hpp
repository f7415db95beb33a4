#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "tilereel/geometry.hpp"

namespace tilereel::generator {

/// SplitMix64. The standard library's distributions differ between platforms; this does not.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() noexcept {
        state_ += 0x9E3779B97F4A7C15U;
        std::uint64_t bits = (state_ ^ (state_ >> 30U)) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
        return bits ^ (bits >> 31U);
    }

    /// A random number from 0 to count - 1; 0 if count is not positive.
    Coord below(Coord count) noexcept {
        return count > 0 ? static_cast<Coord>(next() % static_cast<std::uint64_t>(count)) : 0;
    }

    Point inside(const Rect& area) noexcept {
        const Coord x = area.x + below(area.width);
        return {x, area.y + below(area.height)};
    }

    template <typename Item>
    void shuffle(std::vector<Item>& items) {
        for (Coord last = std::ssize(items) - 1; last > 0; --last) {
            std::swap(items[last], items[below(last + 1)]);
        }
    }

private:
    std::uint64_t state_;
};

}  // namespace tilereel::generator
