#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "tilereel/image.hpp"

namespace tilereel {

/// Chooses a few opaque colours to stand for many.
class Palette {
public:
    /// Alpha is ignored.
    void count(Color color) { ++uses_[key_of(color)]; }
    [[nodiscard]] std::size_t distinct() const noexcept { return uses_.size(); }

    /// Exact if no more than `most` were counted. Call it once, after counting.
    [[nodiscard]] std::vector<Color> choose(std::size_t most);
    /// Of a colour that was counted, after choose().
    [[nodiscard]] std::uint8_t index_of(Color color) const {
        return static_cast<std::uint8_t>(uses_.at(key_of(color)));
    }

private:
    [[nodiscard]] static std::uint32_t key_of(Color color) noexcept {
        return (color.r << 16U) | (color.g << 8U) | color.b;
    }

    std::unordered_map<std::uint32_t, std::int64_t> uses_;  // After choose(), indexes instead.
};

}  // namespace tilereel
