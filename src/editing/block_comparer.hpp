#pragma once

#include <array>
#include <vector>

#include "tilereel/tileset.hpp"

// Measures how alike two places of a sheet look. A "block" is some cells of the sheet, as columns
// and rows, that are judged as one picture.
namespace tilereel {

[[nodiscard]] Rect box_around(const std::vector<Point>& block);
/// Whether any pixel is painted in a part of a tile, which is given from the tile's top left.
[[nodiscard]] bool has_paint(const Tileset& tileset, TileId tile, const Rect& part);

/// Compares what lies under a block when it is moved to different places of a sheet. The tileset
/// must have pixels, and outlive this.
class BlockComparer {
public:
    BlockComparer(const Tileset& tileset, const std::vector<Point>& block);

    [[nodiscard]] const Rect& box() const noexcept { return box_; }
    /// The offsets at which the block fits the sheet, within `reach` of where it is.
    [[nodiscard]] Rect offsets_within(Coord reach) const noexcept;
    [[nodiscard]] bool is_clear();
    /// Whether the block has paint, but on no more than a sixteenth of its area.
    [[nodiscard]] bool is_speck();
    /// From 0 for the same picture to 1 for nothing in common, or for a place off the sheet.
    [[nodiscard]] double gap(Point a, Point b);

private:
    struct Tally {
        int seen = 0;
        int change = 0;
        int covered = 0;  // Pixels that are not clear in both.
        int kept = 0;     // Painted pixels that are the same in both.
        int in_a = 0;
        int in_b = 0;

        [[nodiscard]] bool are_specks() const noexcept;
    };

    [[nodiscard]] bool fits(Point offset) const noexcept;
    Tally compare(Point a, Point b);
    void compare_tiles(Point cell_a, Point cell_b, Tally& tally);

    const Tileset& tileset_;
    Size grid_;
    Rect box_;
    std::vector<Point> cells_;
    std::array<int, 4096> surplus_{};  // By colour: how many more pixels one side has of it.
};

}  // namespace tilereel
