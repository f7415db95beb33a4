#include "runtime/raster/painter.hpp"

#include <hwy/cache_control.h>

#include <cstring>

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/pictures.hpp"
#include "runtime/model/pixel.hpp"
#include "runtime/raster/stretch.hpp"

namespace tilereel {

Painter::Painter(const ImageView& target, SpriteBank& bank, const PatchCache* patches,
                 const PlacedSprites& placed)
    : target_(target),
      bank_(&bank),
      prepared_(bank.prepared_sprites(is_blue_first(target.format))),
      patches_(patches),
      placed_(&placed) {
    check_view(target, "the target");
}

Painter Painter::into(const ImageView& pixels, Coord first_row) const noexcept {
    Painter other = *this;
    other.target_ = pixels;
    other.first_row_ = first_row;
    return other;
}

void Painter::prefetch(std::span<const DrawItem> items) const noexcept {
    for (const DrawItem& item : items.first(std::min<std::size_t>(items.size(), 32))) {
        if (!is_placed(item.sprite)) {
            hwy::Prefetch(prepared_[item.sprite].blocks);
        }
    }
}

void Painter::fill(const Rect& area, Color color) const noexcept {
    if (area.empty()) {
        return;
    }
    const Rect rows = moved(area, {0, -first_row_});
    Color* first = pixel_at(target_, rows.x, rows.y);
    std::fill_n(first, rows.width,
                is_blue_first(target_.format) ? red_and_blue_swapped(color) : color);
    for (Coord y = rows.y + 1; y < rows.bottom(); ++y) {
        std::memcpy(pixel_at(target_, rows.x, y), first, rows.width * sizeof(Color));
    }
}

template <typename Prepare>
void Painter::draw_in_pieces(const Rect& area, Coord widest,
                             const Prepare& prepare_part) const noexcept {
    if (area.empty()) {
        return;
    }
    Piece pixels;
    const Coord width = std::min(area.width, widest);
    const Coord height = area.height * width <= piece_pixels ? area.height : piece_pixels / width;
    for (Coord y = area.y; y < area.bottom(); y += height) {
        for (Coord x = area.x; x < area.right(); x += width) {
            const Rect part = intersect({x, y, width, height}, area);
            PreparedSprite prepared = prepare_part(part, pixels);
            prepared.width = static_cast<std::int32_t>(part.width);
            prepared.height = static_cast<std::int32_t>(part.height);
            const DrawItem piece{static_cast<std::int32_t>(x), static_cast<std::int32_t>(y), 0};
            rasterize({target_, part, {&piece, 1}, &prepared, first_row_});
        }
    }
}

template <typename Visit>
void Painter::for_each_part(const DrawItem& item, const Rect& area,
                            const Visit& visit) const noexcept {
    if (is_placed(item.sprite)) {
        visit(intersect(bounds_of(item), area), placed_->prepared(placed_index(item.sprite)));
    } else if (is_prepared(item.sprite)) {
        visit(intersect(bounds_of(item), area), &prepared_[item.sprite]);
    } else {
        patches_->for_each_patch(item, bank_->sprite_bounds(item.sprite), area, visit);
    }
}

void Painter::draw(const Rect& area, std::span<const DrawItem> items,
                   Compositor* compositor) const noexcept {
    if (compositor == nullptr && patches_ == nullptr && placed_->empty()) {
        return draw_prepared(area, items, prepared_);
    }
    for (;; items = items.subspan(1)) {
        items = compositor != nullptr ? compositor->add(items, prepared_) : items;
        if (items.empty()) {
            return;
        }
        const DrawItem& item = items.front();
        for_each_part(item, area, [&](const Rect& shown, const PreparedSprite* ready) {
            if (compositor != nullptr) {
                if (ready != nullptr && !ready->is_untinted &&
                    compositor->add_with_margin(*ready, {item.x, item.y})) {
                    return;
                }
                compositor->flush();
            }
            draw_alone(item, ready, shown);
        });
    }
}

void Painter::draw_alone(const DrawItem& item, const PreparedSprite* ready,
                         const Rect& shown) const noexcept {
    if (ready != nullptr && !ready->is_untinted) {
        const DrawItem alone{item.x, item.y, 0};
        return draw_prepared(shown, {&alone, 1}, ready);
    }
    if (ready != nullptr && ready->coverage == Coverage::opaque && tint_for(item.sprite).a == 255) {
        return static_cast<void>(tint_into(item, *ready, shown, pixels_of(shown)));
    }
    draw_in_pieces(shown, piece_pixels, [&](const Rect& part, Piece& pixels) {
        return prepare(item, ready, part, pixels);
    });
}

void Painter::draw_zoomed(const ZoomedView& zoomed, const Rect& area,
                          std::span<const DrawItem> items) const noexcept {
    // A row of a piece shows no more of the view than fits in another piece.
    const Coord widest = std::clamp<Coord>(to_coord(zoomed.zoom() * 1024), 1, piece_pixels);
    for (const DrawItem& item : items) {
        for_each_part(item, area, [&](const Rect& shown, const PreparedSprite* ready) {
            draw_in_pieces(zoomed.on_screen(shown), widest, [&](const Rect& part, Piece& pixels) {
                return prepare_zoomed(zoomed, item, ready, part, pixels);
            });
        });
    }
}

Color Painter::tint_for(SpriteId id) const noexcept {
    const Color tint = bank_->style_of(id).tint;
    return is_blue_first(target_.format) ? red_and_blue_swapped(tint) : tint;
}

Coverage Painter::tint_into(const DrawItem& item, const PreparedSprite& untinted, const Rect& part,
                            const ImageView& pixels) const noexcept {
    const Color tint = tint_for(item.sprite);
    const Point from = corner(part) - Point{item.x, item.y} - corner(untinted.area());
    const bool is_one_run =
        part.width == untinted.width && pixels.stride == packed_stride(part.width);
    const Coord rows = is_one_run ? part.height : 1;
    Coverage coverage = Coverage::none;
    for (Coord y = 0; y < part.height; y += rows) {
        coverage = tint_pixels(untinted.pixels + (from.y + y) * untinted.width + from.x,
                               rows * part.width, untinted.coverage, tint, pixel_at(pixels, 0, y));
    }
    return coverage;
}

PreparedSprite Painter::prepare(const DrawItem& item, const PreparedSprite* untinted,
                                const Rect& part, Piece& pixels) const noexcept {
    const Rect own = moved(part, Point{} - Point{item.x, item.y});
    const bool blue_first = is_blue_first(target_.format);
    if (is_placed(item.sprite)) {
        const ImageView source = placed_->image(placed_index(item.sprite)).crop(own);
        Piece spare;
        return {.pixels = pixels.data(),
                .coverage = prepare_placed(source, blue_first, pixels.data(), spare.data())};
    }
    PreparedSprite prepared{.pixels = pixels.data(),
                            .coverage = prepared_[item.sprite].coverage,
                            .blend = bank_->style_of(item.sprite).blend};
    if (untinted != nullptr) {
        prepared.coverage = tint_into(item, *untinted, part,
                                      {pixels.data(), part.size(), packed_stride(part.width)});
        return prepared;
    }
    for (Coord y = 0; y < own.height; ++y) {
        const std::span row(pixels.data() + y * own.width, own.width);
        bank_->sample(item.sprite, {own.x, own.y + y}, row);
        if (blue_first) {
            std::transform(row.begin(), row.end(), row.begin(), red_and_blue_swapped);
        }
    }
    return prepared;
}

PreparedSprite Painter::prepare_zoomed(const ZoomedView& zoomed, const DrawItem& item,
                                       const PreparedSprite* ready, const Rect& part,
                                       Piece& pixels) const noexcept {
    Piece sampled;
    const Rect shown = zoomed.in_view(part);
    PreparedSprite result{.pixels = pixels.data()};
    zoomed.for_each_row(part, [&](Coord row, const Rect& rows) {
        PreparedSprite source;
        if (ready != nullptr && !ready->is_untinted) {
            source = *ready;
            source.pixels += (row - item.y - source.y) * source.width + shown.x - item.x - source.x;
        } else {
            source = prepare(item, ready, {shown.x, row, shown.width, 1}, sampled);
        }
        result.coverage = std::max(result.coverage, source.coverage);
        result.blend = source.blend;
        stretch_row({std::span(source.pixels, shown.width),
                     &zoomed.columns()[part.x],
                     {pixels.data() + (rows.y - part.y) * part.width, rows.size(),
                      packed_stride(part.width)},
                     zoomed.zoom()});
    });
    return result;
}

}  // namespace tilereel
