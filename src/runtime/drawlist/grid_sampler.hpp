#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/drawlist/trigger_overlay.hpp"
#include "runtime/drawlist/zoomed_view.hpp"
#include "runtime/scene/line_reader.hpp"

// Below zoom 1, layers of tiles and repeated images are not listed tile by tile. Only the cells
// that some pixel of the screen shows are looked up.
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
    Coord start = 0;  ///< Where the cells' boxes start, in the view.
    std::int32_t first = 0;
    std::int32_t end = 0;
};

/// A sprite's number on its Shelf.
using ShelfId = std::uint32_t;

/// The sprites that grids of one kind and box have shown so far. They are numbered densely, so that
/// a painter can keep their pixels side by side.
struct Shelf {
    /// The numbers before it are those of a SpriteRef that does not show.
    static constexpr ShelfId first = SpriteRef::blank + 1;

    Rect box;  ///< Around all of its sprites, from an item's position. See fits_a_box().
    bool is_plain = false;
    std::vector<SpriteId> sprites = std::vector<SpriteId>(first);  ///< By their numbers here.
    std::vector<ShelfId> numbers{};  ///< By sprite id. It is 0 for those that it lacks.
};

/// A sprite that is blended onto a cell.
struct LaidSprite {
    std::uint32_t column = 0;  ///< An index into SampledGrid::columns.
    ShelfId sprite = 0;
};

/// The sprites that a screen shows in rows and columns.
struct SampledGrid {
    enum class Kind : std::uint8_t {
        plain,   ///< Some plain layers of one origin.
        lines,   ///< One layer, whose tiles overlap. Its rows are drawn in order.
        repeat,  ///< One cell, whose sprite is repeated all over it.
    };
    /// The sprites [first, end) of `laid`, which one layer lays on one row, from left to right.
    struct Course {
        std::uint32_t first = 0;
        std::uint32_t end = 0;
    };
    /// Stands for the frame's background in `ground`.
    static constexpr ShelfId background = SpriteRef::no_picture;
    enum class Ground : std::uint8_t {
        none,  ///< What the target holds stays, and the row's `ground` is not to be read.
        with_background,
        opaque,
    };

    std::size_t next_item = 0;  ///< The first of the frame's items that is drawn after it.
    Kind kind = Kind::plain;
    bool has_background = false;  ///< Whether it draws the frame's background in all its pixels.
    std::size_t shelf = 0;        ///< An index into GridSampler::shelves().
    Rect box{};                   ///< That of its shelf.
    Rect pixels{};                ///< Of the screen.
    std::vector<CellRun> columns{};
    std::vector<CellRun> rows{};
    std::vector<Ground> grounds{};  ///< By row.
    /// Row by row: the shelved sprite that replaces each cell's pixels. A vector may be read past
    /// the last.
    std::vector<SpriteRef> ground{};
    std::vector<Course> courses{};  ///< Row by row, equally many for each, the lowest first.
    std::vector<LaidSprite> laid{};

    [[nodiscard]] std::span<const Course> courses_of(std::size_t row) const noexcept {
        const std::size_t depth = courses.size() / rows.size();
        return {&courses[row * depth], depth};
    }
    /// The x in its cell's box of a column of the view.
    [[nodiscard]] std::uint16_t column_in_box(const CellRun& run, Coord x) const noexcept {
        return static_cast<std::uint16_t>(wrapped(x - run.start, box.width));
    }
    [[nodiscard]] Coord row_in_box(const CellRun& run, Coord y) const noexcept {
        return wrapped(y - run.start, box.height);
    }
    [[nodiscard]] Coord wrapped(Coord offset, Coord side) const noexcept {
        return kind == Kind::repeat ? floor_mod(offset, side) : offset;
    }
};

/// Whether a grid's box can have this size, and sprites of it cost no more than `most_pixels`.
[[nodiscard]] constexpr bool fits_a_box(Size size, Coord most_pixels = 1 << 16) noexcept {
    return std::max(size.width, size.height) < 1 << 15 && size.width * size.height <= most_pixels;
}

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
    /// Adds those `cells` of a layer whose corners lie in `corners`, within `area`. The layout must
    /// have Layout::has_level_lines().
    void add_lines(const ShownLayer& shown, const Rect& cells, const Rect& corners,
                   const Rect& area, std::size_t next_item);
    /// Adds a sprite that fills `area` of the view with copies, one of which has a corner at `at`.
    void add_repeat(SpriteId sprite, Point at, const Rect& area, std::size_t next_item);
    void drop_grids() noexcept { grid_count_ = 0; }

    [[nodiscard]] std::span<const SampledGrid> grids() const noexcept {
        return {grids_.data(), grid_count_};
    }
    /// A part of the screen that opaque tiles cover. It may be empty.
    [[nodiscard]] Rect opaque_pixels() const noexcept;
    [[nodiscard]] std::span<const Shelf> shelves() const noexcept { return shelves_; }
    /// Grows whenever the shelves are emptied. Until then they are only added to.
    [[nodiscard]] std::uint64_t shelves_revision() const noexcept { return shelves_revision_; }

private:
    /// The sampled columns of one column of chunks.
    struct ChunkColumn {
        Coord key = 0;
        std::uint64_t sampled = 0;
        std::uint64_t open = 0;   ///< Those of the current row that no layer has hidden so far.
        std::uint32_t first = 0;  ///< The place of the first one.
        std::uint32_t count = 0;
        std::array<std::uint8_t, BoundGrid::columns> places{};  ///< By x: from `first` on.
        std::array<std::uint8_t, BoundGrid::columns> xs{};      ///< By place: the x in a chunk.
    };
    struct Chunks {
        const BoundGrid::Chunk* painted = nullptr;
        const TriggerOverlay::Chunk* triggered = nullptr;
    };

    /// A new grid with nothing in it, or null if the screen shows none of `area`.
    [[nodiscard]] SampledGrid* open_grid(SampledGrid::Kind kind, const Rect& box, const Rect& area,
                                         std::size_t next_item);
    /// Calls lay(where to put the first sprite), which returns the end of those that it has put.
    template <typename Lay>
    [[nodiscard]] SampledGrid::Course lay_course(SampledGrid& grid, const Lay& lay);
    void find_chunks(std::span<const ShownLayer> layers, Coord y, std::vector<Chunks>& found);
    /// Adds a row whose chunks are `chunks_`. `later` are those of the row after it.
    void add_row(std::span<const ShownLayer> layers, SampledGrid& grid, std::size_t row,
                 const Chunks* later);
    /// Puts the open cells of one row of a chunk into `ground`, if every sampled one has a known
    /// tile that hides it. That holds for most of the lowest layer.
    [[nodiscard]] bool add_ground(const Chunks& chunks, ChunkColumn& column, Coord y,
                                  SpriteRef* ground) const;
    /// Puts what one layer has in those cells into `ground`, or else at `laid`. Returns the end of
    /// what it has laid.
    LaidSprite* add_cells(const Chunks& chunks, ChunkColumn& column, Coord y,
                          const ShownLayer& shown, SpriteRef* ground, LaidSprite* laid);
    /// Lays the cells of `line` that `columns` of the grid show. The line starts with `first_cell`
    /// of those runs.
    LaidSprite* add_line(std::size_t layer, const CellLine& line, Coord first_cell,
                         std::span<const CellRun> columns, LaidSprite* laid);
    /// A sprite as the last grid's shelf numbers it.
    [[nodiscard]] SpriteRef shelve(SpriteRef sprite);
    /// The shelved sprite of a cell for which `known_` does not hold it.
    [[nodiscard]] SpriteRef find_sprite(std::size_t layer, Point cell, BoundId bound);

    const SceneState* scene_;
    TileSprites* sprites_;
    const TriggerOverlay* overlay_;
    const ZoomedView* zoomed_;
    std::vector<SampledGrid> grids_;
    std::size_t grid_count_ = 0;
    LineReader reader_;
    std::vector<ChunkColumn> chunk_columns_;
    // Those of a row of chunks, and of the next that is shown: by layer, and then by column.
    std::vector<Chunks> chunks_;
    std::vector<Chunks> later_chunks_;
    std::uint32_t laid_count_ = 0;
    std::vector<Shelf> shelves_;
    std::uint64_t shelves_revision_ = 0;
    std::uint64_t bank_revision_ = 0;
    // By bound tile: the shelved sprite that all its cells show in this frame, or 0.
    std::vector<SpriteRef> known_;
};

}  // namespace tilereel
