#pragma once

#include <span>
#include <vector>

#include "runtime/drawlist/sprite_preparer.hpp"
#include "runtime/model/pixel_layout.hpp"
#include "runtime/raster/raster.hpp"

namespace tilereel {

/// Throws std::invalid_argument, which names `what`, if the view cannot be real.
void check_view(const ImageView& view, const char* what);

/// Prepares a `part` of one of the game's sprites, which may have any layout, into `pixels`.
/// `spare` has room for as many.
Coverage prepare_placed(const ImageView& part, bool blue_first, Color* pixels,
                        Color* spare) noexcept;

/// The game's own sprites in one frame. A small image that several of them show is prepared once;
/// the rest are prepared as they are drawn.
class PlacedSprites {
public:
    /// `sprites` must outlive the frame. Throws as check_view() does.
    void begin(std::span<const PlacedSprite> sprites, bool blue_first);

    [[nodiscard]] bool empty() const noexcept { return sprites_.empty(); }
    [[nodiscard]] ImageView image(std::size_t index) const noexcept {
        return as_source(sprites_[index].image);
    }
    /// A sprite's shared pixels, or null if it is prepared as it is drawn.
    [[nodiscard]] const PreparedSprite* prepared(std::size_t index) const noexcept {
        return prepared_[index];
    }

private:
    struct Seen {
        const PlacedSprite* first = nullptr;
        PreparedSprite prepared{};
    };

    std::span<const PlacedSprite> sprites_;
    std::vector<const PreparedSprite*> prepared_;
    std::vector<Seen> seen_;  // A hash table of images, which ignores collisions.
    std::vector<CacheLine> memory_;
};

}  // namespace tilereel
