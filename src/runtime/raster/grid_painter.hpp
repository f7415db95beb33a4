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
    /// Sprites that are as wide as one box.
    struct Boxed {
        Rect box;
        bool trims = false;                      ///< Whether their clear rows are left out.
        std::optional<std::uint32_t> halving{};  ///< See ColumnPlan::halving.
        std::vector<const Color*> pixels{};      ///< These three are by sprite.
        std::vector<BoxedRows> extents{};
        std::vector<std::vector<Color>> copies{};  ///< Of those that the bank does not hold so.

        [[nodiscard]] Coord width() const noexcept {
            return halving ? ceil_div(box.width, 2) : box.width;
        }
    };
    struct Ready {
        ColumnPlan plan;
        std::size_t boxed = 0;  ///< An index into `boxed_`.
        bool is_whole = true;   ///< Whether each of its sprites has all the rows of its box.
    };

    void prepare_sprites(const SampledGrid& grid, Ready& ready);
    void make_whole(SpriteId id, Boxed& boxed);
    /// Draws a sprite a pixel at a time, for a plan that has no way.
    void draw_slowly(const SampledGrid& grid, const SampledRows& job,
                     LaidSprite laid) const noexcept;

    std::vector<Boxed> boxed_;
    std::pair<std::uint64_t, bool> copied_for_;  // The bank's revision, and the channel order.
    std::size_t copied_pixels_ = 0;
    std::vector<Ready> ready_;       // By grid.
    std::vector<Color> background_;  // A cell of it.
    std::vector<DrawItem> missing_;
    std::vector<Color> row_;
    std::span<const SampledGrid> grids_;
    const ZoomedView* zoomed_ = nullptr;
    SpriteBank* bank_ = nullptr;
    bool is_opaque_ = false;
};

}  // namespace tilereel
