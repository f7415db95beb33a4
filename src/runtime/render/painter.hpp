#pragma once

#include "runtime/render/sprite_bank.hpp"

namespace tilereel {

/// Draws items of one bank into one target. Several threads may use it on separate areas.
class Painter {
public:
    /// Throws std::invalid_argument if the view cannot be real.
    Painter(const ImageView& target, SpriteBank& bank);

    void fill(const Rect& area, Color color) const noexcept;
    void draw(const Rect& area, std::span<const DrawItem> items) const noexcept;

private:
    void draw_unprepared(const Rect& area, const DrawItem& item) const noexcept;

    ImageView target_;
    const SpriteBank* bank_;
    const PreparedSprite* prepared_;
};

}  // namespace tilereel
