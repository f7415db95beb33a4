#pragma once

#include <vector>

#include "runtime/drawlist/sprite_bank.hpp"
#include "runtime/gpu/shelf_packer.hpp"

namespace tilereel {

/// Square images that hold sprites, or parts of them, with straight alpha.
class Pages {
public:
    explicit Pages(Coord side) : side_(side), packer_(side) {}

    [[nodiscard]] Coord side() const noexcept { return side_; }
    /// The side of the parts into which a large sprite is cut. With its border, sixteen of them
    /// fill a page of the usual size.
    [[nodiscard]] Coord part_side() const noexcept { return std::min<Coord>(side_ - 2, 510); }
    /// Copies `area` of a sprite to a free place, and repeats its edge pixels once around it.
    [[nodiscard]] ShelfPacker::Place put(const SpriteBank& bank, SpriteId id, const Rect& area);

    std::vector<Image> images;
    std::vector<Rect> changes;  ///< For each page, the area that has not been uploaded yet.

private:
    Coord side_;
    ShelfPacker packer_;
};

}  // namespace tilereel
