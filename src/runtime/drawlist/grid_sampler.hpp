#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/drawlist/trigger_overlay.hpp"
#include "runtime/drawlist/zoomed_view.hpp"

// Below zoom 1, plain grids and repeated images are not listed tile by tile. Only the cells that
// some pixel of the screen shows are looked up.
namespace tilereel {

/// A layer to draw, and where its pixel (0, 0) lies in the view.
struct ShownLayer {
    std::size_t layer;
    Point origin;
    bool hides;  ///< Whether its opaque tiles hide what lies below them.
    /// Whether its items must come in one run, since a GPU may move or colour them later.
    bool is_apart;
};

/// The columns, or the rows, of the screen that show one column or row of cells.
struct CellRun {
    Coord cell = 0;
    std::int32_t first = 0;
    std::int32_t end = 0;
};

/// A sprite that is blended onto a cell.
struct LaidSprite {
    std::uint32_t column = 0;  ///< An index into SampledGrid::columns.
    SpriteId sprite = 0;
};

/// What some layers of one origin show, or one repeated image, whose copies are then its cells.
struct SampledGrid {
    /// The sprites [first, end) of `laid`, which one layer lays on one row, from left to right.
    struct Course {
        std::uint32_t first = 0;
        std::uint32_t end = 0;
    };
    /// Stands for the frame's background in `ground`.
    static constexpr SpriteId background = SpriteRef::no_picture;
    enum class Ground : std::uint8_t {
        none,  ///< What the target holds stays, and the row's `ground` is not to be read.
        with_background,
        opaque,
    };

    std::size_t next_item = 0;  ///< The first of the frame's items that is drawn after it.
    bool is_repeat = false;
    Size cell{};
    Point origin{};  ///< Of the cell (0, 0), in the view.
    Rect pixels{};   ///< Of the screen.
    std::vector<CellRun> columns{};
    std::vector<CellRun> rows{};
    std::vector<Ground> grounds{};   ///< By row.
    std::vector<SpriteId> ground{};  ///< Row by row: what replaces each cell's pixels.
    std::vector<Course> courses{};   ///< Row by row, equally many for each, the lowest first.
    std::vector<LaidSprite> laid{};

    [[nodiscard]] std::span<const Course> courses_of(std::size_t row) const noexcept {
        const std::size_t depth = courses.size() / rows.size();
        return {&courses[row * depth], depth};
    }
};

class GridSampler {
public:
    /// All four must outlive it.
    GridSampler(const SceneState& scene, TileSprites& sprites, const TriggerOverlay& overlay,
                const ZoomedView& zoomed)
        : scene_(&scene), sprites_(&sprites), overlay_(&overlay), zoomed_(&zoomed) {}

    /// Starts a frame with no grids.
    void begin();
    /// Adds the grid of `layers` within `area` of the view. Returns whether opaque tiles cover the
    /// area, in which case it is the frame's only grid, and under all its items.
    bool add(std::span<const ShownLayer> layers, const Rect& area, bool is_on_background,
             std::size_t next_item);
    /// Adds a sprite that fills `area` of the view with copies, one of which has a corner at `at`.
    void add_repeat(SpriteId sprite, Point at, const Rect& area, std::size_t next_item);
    void drop_grids() noexcept { grid_count_ = 0; }

    [[nodiscard]] std::span<const SampledGrid> grids() const noexcept {
        return {grids_.data(), grid_count_};
    }
    /// By sprite: not 0 if a tile of this frame's grids may show it.
    [[nodiscard]] std::span<const std::uint8_t> uses() const noexcept { return uses_; }

private:
    /// The sampled columns of one column of chunks.
    struct ChunkColumn {
        Coord key = 0;
        std::uint64_t sampled = 0;
        std::uint64_t open = 0;   ///< Those of the current row that no layer has hidden so far.
        std::uint32_t first = 0;  ///< The place of the first one.
        std::array<std::uint8_t, BoundGrid::columns> places{};  ///< From `first` on.
    };
    struct Chunks {
        const BoundGrid::Chunk* painted = nullptr;
        const TriggerOverlay::Chunk* triggered = nullptr;
    };

    /// A new grid with its columns and rows, or null if the screen shows none of `area`.
    [[nodiscard]] SampledGrid* open_grid(Size cell, Point origin, const Rect& area,
                                         std::size_t next_item);
    void find_chunks(std::span<const ShownLayer> layers, Coord key_y);
    void add_row(std::span<const ShownLayer> layers, SampledGrid& grid, std::size_t row,
                 bool is_on_background);
    /// Puts what one layer has in the open cells of one row of a chunk into `ground`, or else at
    /// `laid`. Returns the end of what it has laid. `is_dense` says that no column is skipped.
    template <bool is_dense>
    LaidSprite* add_cells(Chunks chunks, ChunkColumn& column, Coord y, bool hides, SpriteId* ground,
                          LaidSprite* laid);
    /// The sprite of a cell for which `known_` does not hold it. It is noted in `uses_`.
    [[nodiscard]] SpriteRef find_sprite(Chunks chunks, Point cell);

    const SceneState* scene_;
    TileSprites* sprites_;
    const TriggerOverlay* overlay_;
    const ZoomedView* zoomed_;
    std::vector<SampledGrid> grids_;
    std::size_t grid_count_ = 0;
    std::vector<ChunkColumn> chunk_columns_;
    std::vector<Chunks> chunks_;  // Of one row of chunks: by layer, and then by column.
    std::uint32_t laid_count_ = 0;
    std::vector<std::uint8_t> uses_;
    std::vector<SpriteRef> known_;  // By bound tile: what all its cells show in this frame, or 0.
};

}  // namespace tilereel
