#pragma once

#include <span>

#include "runtime/model/map_queries.hpp"
#include "runtime/model/pixel.hpp"

namespace tilereel {

/// How a picture of any size is laid on the screen, relative to an item's position.
struct SpriteStyle {
    Vec2 origin{};  ///< Where its top left corner lands.
    Vec2 across{};  ///< Its top edge.
    Vec2 down{};    ///< Its left edge.
    /// Clip maps scale a tile to this size first, sampling each pixel's corner and not its centre.
    Size prescaled{};
    Color tint{255, 255, 255, 255};
    Blend blend{};
    /// The edges are those of a box, and each picture is fitted into its middle.
    bool keeps_aspect = false;

    friend bool operator==(const SpriteStyle&, const SpriteStyle&) = default;

    /// Fills the rectangle that has this top left corner and size.
    [[nodiscard]] static SpriteStyle filling(Vec2 corner, Vec2 size) noexcept;
    /// Flips the picture within its rectangle, which must be upright.
    void mirror(Flips flips) noexcept;
    /// Swaps x and y about the top left corner.
    void transpose() noexcept {
        std::swap(across.x, across.y);
        std::swap(down.x, down.y);
    }
    void turn(double degrees_clockwise, Vec2 pivot) noexcept;
    /// Puts an upright picture of a whole size on the nearest pixel, as Tiled does.
    void snap() noexcept;
    /// The style with the edges that a picture of this size gets, if `keeps_aspect` is set.
    [[nodiscard]] SpriteStyle fitted_to(Size picture) const noexcept;

    /// Whether its edges are neither level nor upright.
    [[nodiscard]] bool is_turned() const noexcept { return across.x * across.y != 0; }
    /// The pixels whose centres it may cover.
    [[nodiscard]] Rect bounds() const noexcept;
};

/// Fills `row` with the premultiplied pixels from `start` rightwards; nearest neighbour.
void sample_row(const TilePicture& picture, const SpriteStyle& laid_out, Point start,
                std::span<Color> row) noexcept;
/// Like sample_row(), for some `columns` of one row.
void sample_columns(const TilePicture& picture, const SpriteStyle& laid_out,
                    std::span<const Coord> columns, Coord y, Color* pixels) noexcept;
/// Like sample_row(), with straight alpha, for a picture that will be saved.
void sample_straight_row(const TilePicture& picture, const SpriteStyle& laid_out, Point start,
                         std::span<Color> row) noexcept;
/// Does that for each row of `area`. Its top left pixel goes to `at` in `target`, where it must
/// fit.
void sample_straight(const TilePicture& picture, const SpriteStyle& laid_out, const Rect& area,
                     Image& target, Point at = {}) noexcept;

}  // namespace tilereel
