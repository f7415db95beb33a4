#pragma once

#include <vector>

#include "runtime/render/list_builder.hpp"
#include "runtime/render/painter.hpp"
#include "runtime/render/thread_team.hpp"

namespace tilereel {

/// Puts a whole frame into a target, shared among threads, and reuses its buffers.
class FrameDrawer {
public:
    FrameDrawer(Size cell, int threads) : team(threads), cell_(cell) {}

    /// With a lens, the frame is that of its view.
    void draw(const Frame& frame, const Painter& painter, const std::optional<Color>& background,
              const Lens* lens);

    ThreadTeam team;

private:
    /// Rows of the view that fit in the processor's cache, and the items that touch them.
    struct Band {
        Rect area;
        std::vector<std::span<const DrawItem>> runs;
    };

    /// Bands start on rows of cells, so that they cut few tiles.
    [[nodiscard]] std::span<const Band> split(const Frame& frame, const Painter& painter);
    /// Draws each band at zoom 1 and then stretches it, so every pixel of the target is replaced.
    void draw_enlarged(const Frame& frame, const Painter& painter, const std::optional<Color>& fill,
                       const Lens& lens);
    /// Calls work(member, band), with neighbouring bands for each member of the team.
    template <typename Work>
    void share(std::span<const Band> bands, const Work& work);

    Size cell_;
    std::vector<Band> bands_;
    std::vector<std::uint32_t> band_of_row_;
    std::vector<Color> scratch_;
};

}  // namespace tilereel
