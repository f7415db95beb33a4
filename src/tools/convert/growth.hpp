#pragma once

#include <filesystem>

#include "tilereel/map.hpp"

// A small file can declare huge cells, tiles, offsets and grids. These limits keep a conversion's
// output in proportion to what its source really holds.
namespace tilereel {

/// The pixels that a conversion may draw: 2^24, and 4 for each pixel of the source's images.
class PixelBudget {
public:
    explicit PixelBudget(const Map& source);

    /// The pixels that one picture costs. A small one counts as 8 x 8, since a tile takes memory
    /// beside its pixels.
    [[nodiscard]] static double cost(Size picture) noexcept;

    [[nodiscard]] bool affords(Size picture, double count = 1) const noexcept;
    /// Charges for `count` pictures. Call it before making them: it throws Error if the budget
    /// cannot afford them.
    void spend(Size picture, double count = 1);
    /// Spends what baking and packing add to the pictures of `source`: sheets that are enlarged,
    /// frames that are stretched, and blanks for tiles that have no picture.
    void spend_on_packing(const Map& source);
    /// Adds what it takes to cut the image layers of `baked` into tiles. They were painted from a
    /// clip map's stretched and repeated images, which have a limit of their own.
    void allow_image_layers(const Map& baked);
    /// Throws Error if `pixels` are more than the whole budget, and spends nothing.
    void check_total(double pixels) const;

private:
    std::filesystem::path file_;
    double total_ = 0;
    double spent_ = 0;
};

/// Warns if the Tiled map `result` would list far more cells than `source` paints. Phaser makes an
/// object for each, so for it a still larger number throws Error.
void check_cell_growth(const Map& source, Map& result, bool for_phaser);

}  // namespace tilereel
