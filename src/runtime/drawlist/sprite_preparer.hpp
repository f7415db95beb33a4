#pragma once

#include <array>
#include <functional>
#include <vector>

#include "runtime/drawlist/prepared_sprite.hpp"
#include "runtime/scene/sprite_style.hpp"

namespace tilereel {

/// The unit in which prepared pixels are stored.
struct alignas(64) CacheLine {
    std::array<std::byte, 64> bytes;
};

/// Samples, trims and classes pictures, reusing its buffers.
class SpritePreparer {
public:
    struct Request {
        TilePicture picture;
        SpriteStyle style;
        Rect area;  ///< The part of the style's bounds to prepare.
        bool blue_first = false;
        bool is_tile = false;  ///< It may be drawn in a row with others of its size.
        bool for_mosaic = false;
        bool is_untinted = false;  ///< See PreparedSprite::is_untinted.
    };

    /// Prepares a picture. Unless it is wholly clear, take(count) is called for its memory.
    [[nodiscard]] PreparedSprite prepare(const Request& request,
                                         const std::function<CacheLine*(std::size_t)>& take);

private:
    /// The columns [from, to) of a row outside which it is clear.
    struct Extent {
        Coord from = 0;
        Coord to = 0;
    };

    /// Fills `pixels_` and `extents_`.
    void sample(const Request& request);
    /// The part of the sampled picture that is not clear.
    [[nodiscard]] Rect visible_part(Size size, bool by_blocks) const noexcept;
    void find_visible_columns(const Rect& part, VisibleColumns* visible_columns) const noexcept;

    std::vector<Color> row_;
    std::vector<Color> pixels_;
    std::vector<Extent> extents_;
    bool any_clear_ = false;  // Whether a pixel within an extent is less than opaque.
    bool any_translucent_ = false;
};

}  // namespace tilereel
