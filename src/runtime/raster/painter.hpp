#pragma once

#include "runtime/drawlist/sprite_stages.hpp"
#include "runtime/drawlist/zoomed_view.hpp"
#include "runtime/raster/compositor.hpp"
#include "runtime/raster/patch_cache.hpp"
#include "runtime/raster/placed_sprites.hpp"

namespace tilereel {

/// Draws the items of a frame into one target. Several threads may use it on separate areas.
/// Unless the target is_plain(), it can only give painters that draw into() something else.
class Painter {
public:
    /// `patches` are null if no item needs them. `placed` are the sprites to which items refer.
    Painter(const ImageView& target, SpriteBank& bank, const PatchCache* patches,
            const PlacedSprites& placed);

    /// A painter that draws the rows from `first_row` on into `pixels`, which have the target's
    /// channels.
    [[nodiscard]] Painter into(const ImageView& pixels, Coord first_row) const noexcept;
    [[nodiscard]] const ImageView& target() const noexcept { return target_; }
    /// The memory in which an area of the view is drawn.
    [[nodiscard]] ImageView pixels_of(const Rect& area) const noexcept {
        return target_.crop(moved(area, {0, -first_row_}));
    }

    /// The pixels of the view that an item may change.
    [[nodiscard]] Rect bounds_of(const DrawItem& item) const noexcept {
        if (is_placed(item.sprite)) {
            return rect_at({item.x, item.y}, placed_->image(placed_index(item.sprite)).size);
        }
        const PreparedSprite& prepared = prepared_[item.sprite];
        return moved(
            prepared.pixels != nullptr ? prepared.area() : bank_->sprite_bounds(item.sprite),
            {item.x, item.y});
    }

    /// Asks for what a compositor will read of the items' sprites. A band's pixels push that out of
    /// the cache, and it would wait for each in turn.
    void prefetch(std::span<const DrawItem> items) const noexcept;
    void fill(const Rect& area, Color color) const noexcept;
    /// Leaves what it can to `compositor`, unless that is null. It must have begun on the area.
    void draw(const Rect& area, std::span<const DrawItem> items,
              Compositor* compositor = nullptr) const noexcept;
    /// Draws items whose ids are indexes into `sprites`.
    void draw_prepared(const Rect& area, std::span<const DrawItem> items,
                       const PreparedSprite* sprites) const noexcept {
        rasterize({target_, area, items, sprites, first_row_});
    }
    /// Enlarges or shrinks each item by itself. `area` is a part of the zoomed view.
    void draw_zoomed(const ZoomedView& zoomed, const Rect& area,
                     std::span<const DrawItem> items) const noexcept;

private:
    /// The most pixels that are prepared at a time.
    static constexpr Coord piece_pixels = 2048;
    /// Room for that many pixels. It holds bytes, since an array of Color would be cleared each
    /// time.
    struct Piece {
        alignas(64) std::array<std::byte, piece_pixels * sizeof(Color)> bytes;
        [[nodiscard]] Color* data() noexcept { return reinterpret_cast<Color*>(bytes.data()); }
    };

    /// Draws the part `shown` of an item by itself, from `ready` if that is not null.
    void draw_alone(const DrawItem& item, const PreparedSprite* ready,
                    const Rect& shown) const noexcept;
    [[nodiscard]] bool is_prepared(SpriteId id) const noexcept {
        return !is_placed(id) && prepared_[id].pixels != nullptr;
    }
    /// Calls visit(part of `area`, its prepared pixels or null) for what an item has there.
    template <typename Visit>
    void for_each_part(const DrawItem& item, const Rect& area, const Visit& visit) const noexcept;
    /// The tint that a sprite has now, in the target's channel order.
    [[nodiscard]] Color tint_for(SpriteId id) const noexcept;
    /// Writes the `part` of the view that an item shows to `pixels`, and returns how they cover.
    Coverage tint_into(const DrawItem& item, const PreparedSprite& untinted, const Rect& part,
                       const ImageView& pixels) const noexcept;
    /// Prepares the `part` of the view that lies in an item which is not prepared, from its
    /// `untinted` pixels if those are not null.
    [[nodiscard]] PreparedSprite prepare(const DrawItem& item, const PreparedSprite* untinted,
                                         const Rect& part, Piece& pixels) const noexcept;
    /// Prepares the `part` of the screen that shows an item, from `ready` if that is not null.
    [[nodiscard]] PreparedSprite prepare_zoomed(const ZoomedView& zoomed, const DrawItem& item,
                                                const PreparedSprite* ready, const Rect& part,
                                                Piece& pixels) const noexcept;
    template <typename Prepare>
    void draw_in_pieces(const Rect& area, Coord widest, const Prepare& prepare_part) const noexcept;

    ImageView target_;
    Coord first_row_ = 0;
    const SpriteBank* bank_;
    const PreparedSprite* prepared_;
    const PatchCache* patches_;
    const PlacedSprites* placed_;
};

}  // namespace tilereel
