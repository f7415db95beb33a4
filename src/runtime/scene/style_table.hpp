#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "runtime/scene/sprite_style.hpp"

namespace tilereel {

/// An index into a StyleTable.
using StyleId = std::uint32_t;

/// Numbers the distinct styles of a scene. Style 0 covers no pixels.
class StyleTable {
public:
    [[nodiscard]] StyleId intern(const SpriteStyle& style);
    [[nodiscard]] const SpriteStyle& operator[](StyleId id) const noexcept {
        return entries_[id].style;
    }
    /// The pixels that a style may cover. Empty for one that reaches too far to be drawn.
    [[nodiscard]] const Rect& bounds(StyleId id) const noexcept { return entries_[id].bounds; }

private:
    struct Entry {
        SpriteStyle style;
        Rect bounds;
    };
    struct Hash {
        std::size_t operator()(const SpriteStyle& style) const noexcept;
    };

    std::vector<Entry> entries_{1};
    std::unordered_map<SpriteStyle, StyleId, Hash> ids_;
};

}  // namespace tilereel
