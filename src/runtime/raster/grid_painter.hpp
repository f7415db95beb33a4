#pragma once

#include <utility>
#include <vector>

#include "runtime/drawlist/list_builder.hpp"
#include "runtime/raster/column_plan.hpp"
#include "runtime/raster/painter.hpp"

namespace tilereel {

/// Draws sampled grids, one row of cells at a time: first its ground, and then each course. It
/// reads only the pixels that reach the screen.
class GridPainter {
public:
    /// Gets the grids of the last frame of `lists` ready. `is_opaque` says that the target will be
    /// opaque wherever a grid has no ground.
    void prepare(ListBuilder& lists, PixelFormat format, Color background, bool is_opaque);
    /// Draws the part of the frame's `index`th grid that lies in the rows of `band`.
    void draw(std::size_t index, const Rect& band, const Painter& painter) const noexcept;

private:
    /// The pixels of a Shelf. Unless that is plain, its sprites' clear rows are left out.
    struct Boxed {
        std::size_t shelf = 0;
        std::optional<std::uint32_t> halving{};  ///< See ColumnPlan::halving.
        Coord width = 0;                         ///< Of a row.
        std::uint32_t pitch = 0;                 ///< See SampledRows::pitch.
        bool is_whole = true;  ///< Whether each of its sprites has all the rows of its box.
        std::vector<BoxedRows> extents{};
        std::vector<CacheLine> memory{};
        std::size_t used = 0;  ///< The number of its pixels.

        [[nodiscard]] Color* pixels() noexcept { return reinterpret_cast<Color*>(memory.data()); }
        /// Adds so many pixels, and returns the index of the first.
        std::size_t grow(std::size_t count);
    };
    struct Ready {
        ColumnPlan plan;
        std::size_t boxed = 0;  ///< An index into `boxed_`.
    };

    /// Copies the sprites that were shelved since the last frame.
    void follow(const Shelf& shelf, Boxed& boxed);
    void add(SpriteId id, const Shelf& shelf, Boxed& boxed);
    /// Draws a sprite a pixel at a time, for a plan that has no way.
    void draw_slowly(const SampledGrid& grid, const SampledRows& job,
                     LaidSprite laid) const noexcept;

    std::vector<Boxed> boxed_;
    std::pair<std::uint64_t, bool> copied_for_;  // The shelves' revision, and the channel order.
    std::vector<Ready> ready_;                   // By grid.
    std::vector<DrawItem> missing_;
    std::vector<Color> row_;
    std::span<const SampledGrid> grids_;
    const ZoomedView* zoomed_ = nullptr;
    SpriteBank* bank_ = nullptr;
    bool is_opaque_ = false;
};

}  // namespace tilereel
