#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/drawlist/trigger_overlay.hpp"
#include "runtime/drawlist/zoomed_view.hpp"
#include "runtime/model/flat_index.hpp"

// Below zoom 1, plain grids are not listed tile by tile. Each cell that some pixel of the screen
// shows gets the number of its *stack*: the sprites that lie on it, bottom first.
namespace tilereel {

/// A layer to draw, and where its pixel (0, 0) lies in the view.
struct ShownLayer {
    std::size_t layer;
    Point origin;
    bool hides;  ///< Whether its opaque tiles hide what lies below them.
    /// Whether its items must come in one run, since a GPU may move or colour them later.
    bool is_apart;
};

using StackId = std::uint32_t;

struct SpriteStack {
    static constexpr StackId nothing = 0;  ///< What the target holds stays.
    static constexpr StackId background = 1;

    StackId below = nothing;  ///< It is less than the stack's own id.
    SpriteId top = 0;
};

/// The columns, or the rows, of the screen that show one column or row of cells.
struct CellRun {
    Coord cell = 0;
    std::int32_t first = 0;
    std::int32_t end = 0;
};

/// What some layers of one origin show.
struct SampledGrid {
    std::size_t next_item = 0;  ///< The first of the frame's items that is drawn after it.
    Point origin{};             ///< In the view.
    Rect pixels{};              ///< Of the screen.
    std::vector<CellRun> columns{};
    std::vector<CellRun> rows{};
    std::vector<StackId> stacks{};  ///< Row by row.
};

class GridSampler {
public:
    /// All three must outlive it.
    GridSampler(const SceneState& scene, TileSprites& sprites, const TriggerOverlay& overlay)
        : scene_(&scene), sprites_(&sprites), overlay_(&overlay) {}

    /// Starts a frame with no grids.
    void begin();
    /// Adds the grid of `layers` within `area` of the view, on top of `root`. Returns whether
    /// opaque tiles cover the area, in which case it is the frame's only grid, and under all its
    /// items.
    bool add(std::span<const ShownLayer> layers, const ZoomedView& zoomed, const Rect& area,
             StackId root, std::size_t next_item);
    void drop_grids() noexcept { grid_count_ = 0; }

    [[nodiscard]] std::span<const SampledGrid> grids() const noexcept {
        return {grids_.data(), grid_count_};
    }
    /// By id. The list only grows, until generation() does.
    [[nodiscard]] std::span<const SpriteStack> stacks() const noexcept { return stacks_; }
    [[nodiscard]] std::uint64_t generation() const noexcept { return generation_; }

private:
    /// The sampled columns of one column of chunks.
    struct ChunkColumn {
        Coord key = 0;
        std::uint64_t sampled = 0;
        std::array<std::uint32_t, BoundGrid::columns> places{};  ///< In SampledGrid::columns.
    };

    [[nodiscard]] StackId stack_of(StackId below, SpriteId top);
    /// Puts one layer on the stacks of some rows of one chunk, the first of which is `row`.
    /// `covered` has a mask for each row, and gains the cells that the layer hides.
    void add_chunk(const ShownLayer& shown, const ChunkColumn& column,
                   std::span<const CellRun> rows, SampledGrid& grid, std::uint64_t* covered);

    const SceneState* scene_;
    TileSprites* sprites_;
    const TriggerOverlay* overlay_;
    std::vector<SampledGrid> grids_;
    std::size_t grid_count_ = 0;
    std::vector<ChunkColumn> chunk_columns_;

    std::vector<SpriteStack> stacks_;
    std::vector<StackId> on_background_;  // By sprite. These are most cells, so they need no hash.
    FlatIndex<1> others_;
    std::uint64_t generation_ = 0;
    std::uint64_t sprites_revision_ = 0;
};

}  // namespace tilereel
