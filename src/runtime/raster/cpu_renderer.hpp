#pragma once

#include <atomic>
#include <tuple>

#include "runtime/raster/change_tracker.hpp"
#include "runtime/raster/frame_drawer.hpp"
#include "runtime/raster/pixel_marks.hpp"
#include "runtime/scene/collider_finder.hpp"

namespace tilereel {

/// What lies behind a TileLayerRenderer.
struct RendererState {
    /// What the last update() drew into, and from.
    struct Kept {
        std::tuple<void*, std::uint64_t, Size, std::ptrdiff_t, std::ptrdiff_t, PixelFormat, Color>
            target;
        std::tuple<Vec2, double, LayerRange, bool, std::optional<Rect>, std::uint64_t,
                   std::uint64_t>
            view;
        Interval unchanged;
    };

    RendererState(const Map& map, const ClipSet& clips, const RendererOptions& options)
        : scene(map, clips, options), drawer(scene.layout, options.threads) {}

    [[nodiscard]] static RendererState& of(TileLayerRenderer& renderer) noexcept {
        return *renderer.state_;
    }

    /// Of the view that a target of this size shows. With a zoom, it also aims the lens.
    [[nodiscard]] Frame frame_for(Size target, const RenderOptions& options,
                                  RenderStats* stats = nullptr);
    /// Prepares what the frame needs.
    [[nodiscard]] Painter painter_for(const Frame& frame, const ImageView& target,
                                      const RenderOptions& options);
    /// The whole target, with what lies outside the frame's area.
    void draw(const Frame& frame, const ImageView& target, const RenderOptions& options);

    Scene scene;
    ListBuilder lists{scene};
    ChangeTracker changes{scene.layout.cell_size()};
    PatchCache patches;
    PlacedSprites placed;
    FrameDrawer drawer;
    Lens lens;
    Rect redrawn;  ///< What update() returns when it draws the whole target.
    std::optional<ColliderFinder> colliders;  ///< Made when first needed.
    std::optional<Kept> kept;
    PixelMarks marks;            ///< Of the kept target.
    std::uint64_t revision = 0;  ///< Grows with each change to the scene.
    static inline std::atomic<std::uint64_t> last_serial = 0;
    /// Sprite ids of one serial mean nothing under another.
    const std::uint64_t serial = ++last_serial;
};

}  // namespace tilereel
