#pragma once

#include <memory>
#include <optional>
#include <span>
#include <tuple>

#include "runtime/raster/change_tracker.hpp"
#include "runtime/raster/frame_drawer.hpp"
#include "runtime/raster/kept_view.hpp"
#include "runtime/raster/pixel_marks.hpp"

namespace tilereel {

/// Draws one scene into memory. TileLayerRenderer describes its functions.
class CpuRenderer {
public:
    explicit CpuRenderer(std::shared_ptr<const SceneState> scene, int threads = 1)
        : lists(std::move(scene), SpriteUse::drawing),
          drawer(lists.scene().layout.cell_size(), lists.bank().block_size(), threads) {}

    RenderStats render(const ImageView& target, const RenderOptions& options);
    std::span<const Rect> update(const ImageView& target, const RenderOptions& options);
    void invalidate() noexcept { last_update_.reset(); }
    [[nodiscard]] std::optional<DetailedItem> pick(Point pixel, const RenderOptions& options,
                                                   Size target);
    /// Draws the last frame of `lists` on the whole target, with the background around its area.
    void draw(const Frame& frame, const ImageView& target, const RenderOptions& options);

    ListBuilder lists;
    PatchCache patches;
    FrameDrawer drawer;

private:
    /// What an update() drew into, what it drew, and the times for which that holds.
    struct Update {
        std::tuple<void*, std::uint64_t, Size, std::ptrdiff_t, std::ptrdiff_t, PixelFormat, Color>
            target;
        std::tuple<Vec2, double, LayerRange, bool, std::optional<Rect>, std::uint64_t,
                   std::uint64_t>
            view;
        Interval unchanged;
        std::uint64_t sprites_revision;
    };

    /// Prepares the sprites that the frame needs.
    [[nodiscard]] Painter painter_for(const Frame& frame, const ImageView& target,
                                      const RenderOptions& options);

    /// Lists a frame and draws it, or as much of it as `kept_` lacks. It adds to `stats` unless
    /// that is null, and returns the times for which the picture holds.
    Interval draw_view(const ImageView& target, const RenderOptions& options, RenderStats* stats);
    /// Does that for a `part` of the target, and offers the part to `kept`.
    Interval draw_to_keep(KeptView& kept, const ImageView& target, const Rect& part,
                          RenderOptions options, RenderStats* stats);

    KeptViews kept_;
    ChangeTracker changes_{lists.scene().layout.cell_size()};
    PlacedSprites placed_;
    std::optional<Update> last_update_;
    PixelMarks marks_;  // Tell whether the last update's target has been wiped.
    Rect redrawn_;      // What update() returns when it draws the whole target.
};

}  // namespace tilereel
