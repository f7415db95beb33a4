#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "tilereel/image.hpp"

namespace tilereel {

/// Chooses a few opaque colours to stand for many.
class Palette {
public:
    /// Alpha is ignored.
    void count(Color color) {
        std::uint32_t& page = pages_[key_of(color) / page_size];
        if (page == 0) {
            page = static_cast<std::uint32_t>(uses_.size());
            uses_.resize(uses_.size() + page_size);
        }
        if (uses_[page + key_of(color) % page_size]++ == 0) {
            keys_.push_back(key_of(color));
        }
    }
    [[nodiscard]] std::size_t distinct() const noexcept { return keys_.size(); }

    /// Exact if no more than `most` were counted. Call it once, after counting.
    [[nodiscard]] std::vector<Color> choose(std::size_t most);
    /// Call it after choose(). It is 0 for a colour that was not counted.
    [[nodiscard]] std::uint8_t index_of(Color color) const {
        return static_cast<std::uint8_t>(uses_[place_of(key_of(color))]);
    }

private:
    [[nodiscard]] static std::uint32_t key_of(Color color) noexcept {
        return (color.r << 16U) | (color.g << 8U) | color.b;
    }
    [[nodiscard]] std::size_t place_of(std::uint32_t key) const noexcept {
        return pages_[key / page_size] + key % page_size;
    }

    // A count for each of the 2^24 colours, in pages that are made when first needed.
    static constexpr std::uint32_t page_size = 256;
    std::vector<std::uint32_t> pages_ = std::vector<std::uint32_t>((1U << 24U) / page_size);
    /// The first page is not used. After choose(), it holds indexes instead.
    std::vector<std::uint32_t> uses_ = std::vector<std::uint32_t>(page_size);
    std::vector<std::uint32_t> keys_;
};

}  // namespace tilereel
