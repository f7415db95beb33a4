#pragma once

#include <tuple>
#include <vector>

#include "runtime/drawlist/grid_sampler.hpp"
#include "runtime/raster/painter.hpp"
#include "runtime/raster/stretch.hpp"

namespace tilereel {

/// Draws sampled grids. A stack that does not let the target show through is composed once, so that
/// each pixel of the screen is then one copy.
class StackPainter {
public:
    /// What one thread reuses from row to row.
    struct Scratch {
        std::vector<std::uint32_t> starts;  ///< By column of cells: its stack's first pixel.
        std::vector<std::int32_t> offsets;  ///< By column of the screen: its x in its cell.
        std::vector<std::uint32_t> cells;   ///< By column of the screen: its column of cells.
        std::vector<std::int32_t> rows;     ///< By row of the screen: its y in its cell.
        std::vector<SampledPiece> pieces;
    };

    explicit StackPainter(Size cell) : cell_(cell) {}

    /// Composes the stacks that are new. `sampler` and `bank` must last until the frame is drawn.
    void prepare(const GridSampler& sampler, SpriteBank& bank, PixelFormat format,
                 Color background);
    /// Draws the part of a grid that lies in the rows of `band`.
    void draw(const SampledGrid& grid, const ZoomedView& zoomed, const Rect& band,
              const Painter& painter, Scratch& scratch) const;

private:
    static constexpr std::uint32_t not_composed = 1U << 31U;

    void compose(const SpriteStack& stack);
    /// `target` after the stack is drawn on it. `at` is a pixel of the cell.
    [[nodiscard]] Color pixel_of(StackId id, Point at, Color target) const noexcept;
    /// For a row of cells in which some stack is not composed.
    void draw_cell_by_cell(const SampledGrid& grid, const StackId* stacks, const ImageView& target,
                           const Scratch& scratch) const noexcept;

    Size cell_;
    std::tuple<std::uint64_t, PixelFormat, Color> composed_for_;  // The first is the generation.
    std::vector<std::uint32_t> starts_;  // By stack: its first of `pixels_`, or not_composed.
    std::vector<CacheLine> memory_;      // So that a row of 16 pixels is read from one line.
    Color* pixels_ = nullptr;            // In `memory_`.
    std::size_t used_pixels_ = 0;
    std::vector<DrawItem> new_tops_;

    std::span<const SpriteStack> stacks_;
    const SpriteBank* bank_ = nullptr;
    const PreparedSprite* prepared_ = nullptr;
};

}  // namespace tilereel
