#include "runtime/render/painter.hpp"

#include <cstring>
#include <stdexcept>

#include "runtime/model/arithmetic.hpp"
#include "runtime/render/pixel.hpp"

namespace tilereel {

Painter::Painter(const ImageView& target, SpriteBank& bank)
    : target_(target),
      bank_(&bank),
      prepared_(bank.prepared_sprites(is_blue_first(target.format))) {
    const bool rows_overlap =
        target.size.height > 1 && std::abs(target.stride) < target.size.width * 4;
    if (!target.size.empty() && (target.pixels == nullptr || rows_overlap)) {
        throw std::invalid_argument("the target needs pixels, and a stride of at least a row");
    }
}

void Painter::fill(const Rect& area, Color color) const noexcept {
    if (area.empty()) {
        return;
    }
    Color* first = pixel_at(target_, area.x, area.y);
    std::fill_n(first, area.width,
                is_blue_first(target_.format) ? red_and_blue_swapped(color) : color);
    for (Coord y = area.y + 1; y < area.bottom(); ++y) {
        std::memcpy(pixel_at(target_, area.x, y), first, area.width * sizeof(Color));
    }
}

void Painter::draw(const Rect& area, std::span<const DrawItem> items) const noexcept {
    const auto is_unprepared = [&](const DrawItem& item) {
        return prepared_[item.sprite].pixels == nullptr;
    };
    for (auto first = items.begin(); first != items.end();) {
        const auto last =
            bank_->all_prepared() ? items.end() : std::find_if(first, items.end(), is_unprepared);
        rasterize({target_, area, {first, last}, prepared_});
        first = last;
        if (first != items.end()) {
            draw_unprepared(area, *first++);
        }
    }
}

void Painter::draw_unprepared(const Rect& area, const DrawItem& item) const noexcept {
    const Point origin{item.x, item.y};
    const Rect part = intersect(moved(bank_->sprite_bounds(item.sprite), origin), area);
    std::array<Color, 512> buffer;
    for (Coord y = part.y; y < part.bottom(); ++y) {
        for (Coord x = part.x; x < part.right(); x += std::ssize(buffer)) {
            const auto row =
                std::span(buffer).first(std::min(std::ssize(buffer), part.right() - x));
            bank_->sample(item.sprite, Point{x, y} - origin, row);
            if (is_blue_first(target_.format)) {
                std::transform(row.begin(), row.end(), row.begin(), red_and_blue_swapped);
            }
            PreparedSprite prepared = prepared_[item.sprite];
            prepared.pixels = row.data();
            prepared.width = static_cast<std::int32_t>(row.size());
            prepared.height = 1;
            const DrawItem piece{static_cast<std::int32_t>(x), static_cast<std::int32_t>(y), 0};
            rasterize({target_, part, {&piece, 1}, &prepared});
        }
    }
}

}  // namespace tilereel
