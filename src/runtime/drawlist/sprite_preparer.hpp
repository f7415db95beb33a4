#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "runtime/drawlist/prepared_sprite.hpp"
#include "runtime/scene/sprite_style.hpp"

namespace tilereel {

/// The unit in which prepared pixels are stored.
struct alignas(64) CacheLine {
    static constexpr Coord pixels = 16;
    std::array<std::byte, pixels * sizeof(Color)> bytes;
};

/// The columns [from, to) of a row outside which it is clear.
struct RowExtent {
    Coord from = 0;
    Coord to = 0;
};

[[nodiscard]] RowExtent visible_extent(std::span<const Color> row) noexcept;

/// Samples, trims and classes pictures, reusing its buffers.
class SpritePreparer {
public:
    struct Request {
        TilePicture picture;
        SpriteStyle style;
        Rect area;  ///< The part of the style's bounds to prepare.
        bool blue_first = false;
        bool is_tile = false;  ///< It has the place and the size of a cell.
        Size block{};          ///< That of the Compositor which will draw it, if any.
        /// If set, it is made of whole blocks, one of which has a corner here.
        std::optional<Point> grid_origin{};
        bool is_untinted = false;  ///< See PreparedSprite::is_untinted.
    };

    /// Prepares a picture. Unless it is wholly clear, take(count) is called for its memory.
    [[nodiscard]] PreparedSprite prepare(const Request& request,
                                         const std::function<CacheLine*(std::size_t)>& take);

private:
    /// Fills `pixels_` and `extents_`.
    void sample(const Request& request);
    /// The part of the sampled picture to keep, which may reach past it. Empty if it is all clear.
    /// With a `grid_origin`, it is made of whole blocks.
    [[nodiscard]] Rect visible_part(const Request& request,
                                    const std::optional<Point>& grid_origin) const noexcept;
    [[nodiscard]] Coverage coverage_of(const Rect& part) const noexcept;
    /// Copies a `part` of the sampled picture, which has this `size`. What lies outside is clear.
    void copy_part(Size size, const Rect& part, Color* pixels) const noexcept;
    /// That of any row, sampled or not.
    [[nodiscard]] RowExtent extent_of(Coord y) const noexcept {
        return y >= 0 && y < std::ssize(extents_) ? extents_[y] : RowExtent{};
    }
    void find_visible_columns(const Rect& part, VisibleColumns* visible_columns) const noexcept;

    std::vector<Color> row_;
    std::vector<Color> pixels_;
    std::vector<RowExtent> extents_;
    bool any_clear_ = false;  // Whether a pixel within an extent is less than opaque.
    bool any_translucent_ = false;
};

}  // namespace tilereel
