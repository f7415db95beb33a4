#pragma once

#include <span>
#include <vector>

#include "runtime/render/scene.hpp"
#include "runtime/render/trigger_overlay.hpp"

namespace tilereel {

/// What a view shows at one time.
struct Frame {
    std::span<const DrawItem> items{};
    Interval unchanged{};  ///< The times for which it holds.
    bool opaque = false;   ///< Opaque tiles cover the whole view.
    Rect area{};           ///< The part of the view that is to be drawn.
    Point grid_origin{};   ///< A corner of the cell grid, in the view.
};

/// Makes draw lists, reusing its buffers.
class ListBuilder {
public:
    explicit ListBuilder(Scene& scene) : scene_(&scene) {}

    /// Valid until the next call. Tiles are counted only if there is somewhere to count them.
    [[nodiscard]] Frame build(Size view, const RenderOptions& options,
                              RenderStats* stats = nullptr);

private:
    /// A layer to draw, and where its pixel (0, 0) lies in the view.
    struct Shown {
        std::size_t layer;
        Point origin;
    };
    /// One plain layer's share of a strip of cells.
    struct Strip {
        const BoundGrid::Chunk* chunk = nullptr;
        std::size_t count = 0;
        std::array<DrawItem, BoundGrid::columns> items;
    };

    void make_room(std::size_t more);
    /// One memcpy, where a vector would copy an item at a time.
    void append(std::span<const DrawItem> items);
    void choose_layers(Size view, const RenderOptions& options);
    void overlay_triggers(const PlaybackState& playback, double time, const Rect& area);
    /// Plain layers with one origin. Returns whether opaque tiles cover the area.
    bool add_grids(std::span<const Shown> run, const Rect& area);
    /// Up to 64 cells of one row, from the top layer down. Returns those left uncovered.
    std::uint64_t add_strip(std::span<Strip> strips, Point first, std::uint64_t open, Point origin);
    void add_placements(const Shown& shown, const Rect& area, RenderStats* stats);
    void count_cells(const Shown& shown, const Rect& cells, RenderStats& stats);

    Scene* scene_;
    TriggerOverlay overlay_;
    std::vector<Shown> shown_;
    std::vector<Rect> visible_cells_;
    std::vector<Strip> strips_;
    std::vector<const BoundGrid::Chunk*> chunks_;
    std::vector<Placement> placements_;
    std::vector<DrawItem> items_;
    std::size_t item_count_ = 0;  // The rest is room.
};

}  // namespace tilereel
