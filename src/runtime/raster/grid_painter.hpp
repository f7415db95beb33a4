#pragma once

#include <array>
#include <tuple>
#include <vector>

#include "runtime/drawlist/list_builder.hpp"
#include "runtime/raster/column_plan.hpp"
#include "runtime/raster/painter.hpp"

namespace tilereel {

/// Draws sampled grids, one row of cells at a time: first its ground, and then each course. It
/// reads only the pixels that reach the screen.
class GridPainter {
public:
    /// What one thread reuses from row to row.
    struct Scratch {
        std::vector<std::int32_t> offsets;  ///< By column of the grid's pixels: its x in its cell.
        std::vector<std::uint32_t> cells;   ///< By the same: its column of cells.
        std::int32_t widest = 0;            ///< The most columns that show one cell.
        std::vector<std::int32_t> rows;     ///< By row of the screen: where a sprite has that row.
        CellShuffles shuffles;
        // These are for the pixels of one course.
        std::vector<std::int32_t> columns;
        std::vector<Color> tops;
        std::vector<Color> bottoms;
    };

    /// Gets the sprites of the last frame of `lists` ready. `is_opaque` says that the target will
    /// be opaque wherever a grid has no ground.
    void prepare(ListBuilder& lists, PixelFormat format, Color background, bool is_opaque);
    /// Draws the part of a grid that lies in the rows of `band`.
    void draw(const SampledGrid& grid, const ZoomedView& zoomed, const Rect& band,
              const Painter& painter, Scratch& scratch) const;

private:
    /// Sprites as whole cells, with no part trimmed. Both lists are by sprite.
    struct WholeSprites {
        std::vector<const Color*> pixels;
        std::vector<std::vector<Color>> copies;  ///< Of those that the bank does not hold so.
    };

    /// `cell` is the area of the sprite that a cell shows.
    void make_whole(SpriteId id, const Rect& cell, WholeSprites& whole);
    void copy_ground(const SpriteId* ground, const ImageView& target,
                     const Scratch& scratch) const noexcept;
    /// Lays a course pixel by pixel, in any blend mode and on any target.
    void lay(const SampledGrid& grid, std::span<const LaidSprite> course, Blend blend,
             const ImageView& target, Scratch& scratch) const noexcept;

    std::array<WholeSprites, 2> whole_;          // Those of tiles, and those of repeated images.
    std::pair<std::uint64_t, bool> copied_for_;  // The bank's revision, and the channel order.
    std::size_t copied_pixels_ = 0;
    std::vector<Color> background_;  // A cell of it.
    std::vector<DrawItem> used_;
    SpriteBank* bank_ = nullptr;
    const PreparedSprite* prepared_ = nullptr;
    bool is_opaque_ = false;
};

}  // namespace tilereel
