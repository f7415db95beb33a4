#pragma once

#include <vector>

#include "runtime/raster/bands.hpp"
#include "runtime/raster/shrunk_frame.hpp"
#include "runtime/raster/thread_team.hpp"

namespace tilereel {

/// Puts a whole frame into a target, shared among threads, and reuses its buffers.
class FrameDrawer {
public:
    FrameDrawer(Size cell, Size block, int threads)
        : team(threads), cell_(cell), block_(block), compositors_(team.size(), Compositor(block)) {}

    /// Draws the frame's area, over `background` if that is set. If `zoomed` is not null, the frame
    /// is the list of its view.
    void draw(const Frame& frame, const Painter& painter, const std::optional<Color>& background,
              const ZoomedView* zoomed);
    /// Like draw(), for the last frame of `lists` if that is Frame::is_sampled.
    void draw_shrunk(const Frame& frame, ListBuilder& lists, const Painter& painter,
                     const std::optional<Color>& background);
    void fill(const Painter& painter, Color color);

    ThreadTeam team;

private:
    /// A buffer of four-byte pixels for each thread.
    class Scratch {
    public:
        /// Makes room, with the column `aligned` at the start of a cache line.
        void reserve(Size size, Coord aligned, int members);
        [[nodiscard]] ImageView of(int member, PixelFormat format) noexcept;

    private:
        std::vector<CacheLine> memory_;
        Size size_;
        Coord lead_ = 0;
        Coord stride_ = 0;
    };

    /// How every band of a frame is drawn.
    struct Plan {
        std::optional<Color> fill;
        const ZoomedView* zoomed;
        Point grid_origin;
        bool replaces;   ///< Nothing of the target shows through.
        bool stretches;  ///< A band is drawn at zoom 1 first, and zoomed as a whole.
    };

    void draw_band(const Plan& plan, const Bands::Band& band, const Painter& painter, int member);
    /// Draws a band's items at zoom 1, over the plan's fill.
    void draw_items(const Plan& plan, const Bands::Band& band, const Painter& painter, int member);

    Size cell_;
    Size block_;
    Bands bands_;
    std::vector<Compositor> compositors_;  // One for each thread.
    ShrunkFrame shrunk_;
    Scratch unzoomed_;
    Scratch plain_copy_;  // Drawn into first, if the target is not is_plain().
};

}  // namespace tilereel
