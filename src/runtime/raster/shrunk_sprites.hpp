#pragma once

#include <span>
#include <utility>
#include <vector>

#include "runtime/model/flat_index.hpp"
#include "runtime/raster/painter.hpp"

namespace tilereel {

/// Draws a view's items below zoom 1. A small sprite is kept with only the columns and rows that
/// the screen shows of it, which are the same for many items, and is then drawn like any other.
class ShrunkSprites {
public:
    /// A larger sprite is shrunk as it is drawn, unless the bank keeps it.
    static constexpr Coord most_pixels = 1 << 16;

    /// Finds, or makes, a shrunk sprite for each of the frame's items that can have one.
    void prepare(std::span<const DrawItem> items, const ZoomedView& zoomed, SpriteBank& bank,
                 bool blue_first);
    /// Draws the frame's items [first, last) within `band` of the screen.
    void draw(std::size_t first, std::size_t last, const ZoomedView& zoomed, const Rect& band,
              const Painter& painter) const noexcept;

private:
    /// Which pixels of the view the screen shows, along one axis.
    class Shown {
    public:
        void set(std::span<const std::int32_t> shown);
        /// The screen's first pixel from `first` of the view on, and a bit for each of the next
        /// `count` pixels of the view, which are from 1 to 64.
        [[nodiscard]] std::pair<std::int32_t, std::uint64_t> from(Coord first,
                                                                  int count) const noexcept;

    private:
        std::vector<std::uint64_t> bits_;   // One word of padding comes first.
        std::vector<std::int32_t> before_;  // For each byte of those, the bits set before it.
    };

    /// It stands for an item that has no shrunk sprite. That one's index is in place of the x.
    static constexpr SpriteId whole = 0;

    /// Where a sprite that the bank does not keep was first seen at this zoom. Most are turned
    /// objects, which show nowhere else. In one place, the screen always shows the same pixels.
    struct Sighting {
        Point place;          ///< Of its item, in the whole picture.
        Point corner;         ///< Of the shrunk sprite, in the enlargement.
        SpriteId shrunk = 0;  ///< 0 if none of it shows.
        bool is_set = false;
    };

    [[nodiscard]] bool has_room() const noexcept;
    /// Adds one item for one of the frame's, if that lies at its sprite's Sighting.
    [[nodiscard]] bool add_sighted(const DrawItem& item, const ZoomedView& zoomed);
    /// Shrinks all of an item's sprite, and trims it. It is not set if that cannot be done.
    [[nodiscard]] Sighting sight(SpriteId id, Point place, const ZoomedView& zoomed);
    /// Adds the items of one of the frame's: one for each part of 64 x 64 pixels that is seen.
    /// `area` has all that shows of its sprite.
    void add_parts(const DrawItem& item, const Rect& area);
    /// Shrinks a sprite to these `columns` and `rows`, which count from the pixel `first`.
    [[nodiscard]] SpriteId add(SpriteId id, Point first, std::uint64_t columns, std::uint64_t rows);
    /// Copies the pixels `xs` of a sprite's row `y`, in the frame's channel order.
    void sample(SpriteId id, std::span<const Coord> xs, Coord y, Color* pixels) const noexcept;
    [[nodiscard]] std::span<Color> take(Size size);
    /// Gives an id to `pixels`, which were taken for `area` of a shrunk sprite.
    [[nodiscard]] SpriteId keep(SpriteId id, const Rect& area, std::span<const Color> pixels);

    const SpriteBank* bank_ = nullptr;
    const PreparedSprite* prepared_ = nullptr;
    Shown columns_;
    Shown rows_;
    std::span<const DrawItem> sources_;
    std::vector<DrawItem> items_;        // Places on the screen, with shrunk sprites.
    std::vector<std::uint32_t> firsts_;  // For each of the frame's items, and for their end.

    std::pair<std::uint64_t, bool> made_for_;  // The bank's revision, and the channel order.
    FlatIndex<3> known_;
    std::vector<Sighting> sightings_;  // By the bank's id.
    double last_zoom_ = 0;             // That of the last frame with items.
    double sighted_zoom_ = 0;
    std::vector<Coord> xs_;
    std::vector<Color> untrimmed_;
    std::vector<PreparedSprite> sprites_;
    std::vector<std::vector<Color>> blocks_;  // The sprites' pixels, which never move.
    std::size_t block_ = 0;                   // The one that is being filled.
    std::size_t used_ = 0;                    // The pixels taken from it.
};

}  // namespace tilereel
