#pragma once

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "runtime/drawlist/grid_sampler.hpp"
#include "runtime/drawlist/sprite_stages.hpp"
#include "runtime/drawlist/trigger_overlay.hpp"
#include "runtime/drawlist/zoomed_view.hpp"

namespace tilereel {

/// The items [first, last) of a frame, which are those of one row of cells and stay within it.
struct ItemRow {
    std::size_t first = 0;
    std::size_t last = 0;
    Coord top = 0;  ///< The row's top, in the view.
};

/// What a view shows at one time.
struct Frame {
    std::span<const DrawItem> items{};
    Interval unchanged{};             ///< The times for which it holds.
    bool opaque = false;              ///< Opaque tiles cover the whole view.
    Rect area{};                      ///< The part of the view that is to be drawn.
    Point grid_origin{};              ///< A corner of the cell grid, in the view.
    std::span<const ItemRow> rows{};  ///< The items that form rows of cells, in order.
    /// Whether it is to be drawn by looking up each pixel of a screen that is smaller than the
    /// view. Most of its cells and repeated images are then no items, and ListBuilder::sampler()
    /// has them.
    bool is_sampled = false;
};

/// Makes the draw lists of one scene, reusing its buffers. Each list is valid until the next.
class ListBuilder {
public:
    ListBuilder(std::shared_ptr<const SceneState> scene, SpriteUse use)
        : scene_(std::move(scene)), use_(use), sprites_(*scene_, use) {}
    ListBuilder(const ListBuilder&) = delete;
    ListBuilder& operator=(const ListBuilder&) = delete;
    ~ListBuilder() = default;

    [[nodiscard]] const SceneState& scene() const noexcept { return *scene_; }
    [[nodiscard]] TileSprites& sprites() noexcept { return sprites_; }
    [[nodiscard]] SpriteBank& bank() noexcept { return sprites_.bank(); }
    /// The view of the last build_zoomed() whose zoom was not 1.
    [[nodiscard]] const ZoomedView& zoomed() const noexcept { return zoomed_; }
    /// The grids of the last frame that was Frame::is_sampled.
    [[nodiscard]] const GridSampler& sampler() const noexcept { return sampler_; }

    /// The list of a view at zoom 1. Tiles are counted only if there is somewhere to count them.
    [[nodiscard]] Frame build(Size view, const RenderOptions& options,
                              RenderStats* stats = nullptr);
    /// The list of the view that a screen of this size shows at the zoom of `options`.
    [[nodiscard]] Frame build_zoomed(Size screen, const RenderOptions& options,
                                     RenderStats* stats = nullptr);
    /// Adds to `stats` what build_zoomed() would, for a frame that is Frame::is_sampled.
    void count(Size screen, const RenderOptions& options, RenderStats& stats);
    /// Whatever touches `area` of the view, covered or not.
    [[nodiscard]] std::span<const DetailedItem> build_detailed(Size view, const Rect& area,
                                                               const RenderOptions& options);

private:
    using Shown = ShownLayer;
    /// What one layer has in one chunk. Either may be null.
    struct Chunks {
        const BoundGrid::Chunk* painted = nullptr;
        const TriggerOverlay::Chunk* triggered = nullptr;
    };
    /// One plain layer's share of a strip of cells.
    struct Strip {
        Chunks chunks{};
        std::uint32_t hides = 0;  ///< Shown::hides, as a mask for SpriteRef::bits.
        std::size_t count = 0;
        std::array<DrawItem, BoundGrid::columns> items;
    };

    [[nodiscard]] Frame build_list(Size view, const RenderOptions& options, RenderStats* stats,
                                   double zoom);
    [[nodiscard]] Frame build_view(Size screen, const RenderOptions& options, RenderStats* stats,
                                   bool only_counts);
    // These five are in list_sampling.cpp.
    /// Whether sampling the layers that are shown is quicker than drawing them at zoom 1.
    [[nodiscard]] bool should_sample(double zoom) const;
    /// Whether a layer has a repeated image.
    [[nodiscard]] bool repeats(const Shown& shown) const;
    /// Adds such a layer to a frame that is sampled.
    void sample_images(const Shown& shown, const Rect& area, RenderStats* stats);
    /// Whether a layer is one of tiles that a GridSampler can walk by lines, none of which is wider
    /// than `most_cells`.
    [[nodiscard]] bool has_lines(const Shown& shown, Coord most_cells) const;
    /// Adds a layer that is no plain grid to such a frame, unless it is better listed.
    [[nodiscard]] bool sample_lines(const Shown& shown, const Rect& area, RenderStats* stats);

    [[nodiscard]] static Rect relative_to(const Rect& area, Point origin) noexcept {
        return moved(area, Point{} - origin);
    }
    /// Starts a frame, and chooses its layers.
    void begin(Size view, const RenderOptions& options);
    /// Calls add(layers, stage) for each run of the layers shown, bottom first. `stage` is null for
    /// those that receive no sprites.
    template <typename Add>
    void for_each_run(const Rect& area, const RenderOptions& options, const Add& add);
    /// Calls visit(placement, item, whether it hides its cell) for what shows of a layer.
    template <typename Visit>
    void for_each_shown(const Shown& shown, const Rect& area, RenderStats* stats,
                        const Visit& visit);
    [[nodiscard]] double foot_of(const Shown& shown, const Placement& placement) const noexcept;
    /// Calls visit(Standing) for `standing_` and a stage's sprites, by rising foot.
    template <typename Visit>
    void merge_with(const Stage& stage, const Visit& visit);

    /// The sprite that a painted cell shows, with its triggered clip if it has one.
    [[nodiscard]] SpriteRef sprite_on(std::size_t layer, Point cell, BoundId bound);

    void make_room(std::size_t more);
    /// Adds items with one memcpy, where a vector would copy an item at a time.
    void append(std::span<const DrawItem> items);
    void choose_layers(Size view, const RenderOptions& options);
    /// Drops the first `count` items, which those after them cover.
    void drop_covered(std::size_t count);
    /// Adds a layer of tiles line by line, unless something about it takes the general way.
    [[nodiscard]] bool add_lines(const Shown& shown, const Rect& area, RenderStats* stats);
    // These three return whether opaque tiles cover the area.
    bool add_layers(std::span<const Shown> run, const Rect& area, RenderStats* stats);
    bool add_stage(std::span<const Shown> run, const Stage& stage, const Rect& area,
                   RenderStats* stats);
    /// Takes layers that are plain grids, and have one origin.
    bool add_grids(std::span<const Shown> run, const Rect& area);
    /// Adds up to 64 cells of one row, from the top layer down. Returns those left uncovered.
    template <bool has_triggers>
    std::uint64_t add_strip(std::span<Strip> strips, Point first, std::uint64_t open, Point origin);
    void count_cells(const Shown& shown, const Rect& cells, RenderStats& stats);

    std::shared_ptr<const SceneState> scene_;
    SpriteUse use_;
    TileSprites sprites_;
    TriggerOverlay overlay_{*scene_, sprites_};
    ZoomedView zoomed_;
    GridSampler sampler_{*scene_, sprites_, overlay_, zoomed_};
    bool samples_ = false;  // Frame::is_sampled, of the frame that is being built.
    bool only_counts_ = false;
    bool has_background_ = false;
    std::vector<Shown> shown_;
    std::vector<Strip> strips_;
    std::vector<Chunks> chunks_;
    PlacementFinder finder_{*scene_};
    Point corner_;  // The view's corner, in the whole picture.
    SpriteStages stages_;
    FootSorter sorter_;
    std::vector<Standing> standing_;
    std::vector<DetailedItem> unsorted_details_;
    std::vector<DetailedItem> details_;
    std::vector<ItemRow> rows_;
    std::vector<DrawItem> items_;
    std::size_t item_count_ = 0;  // How many of `items_` are in use.
};

}  // namespace tilereel
