#pragma once

#include <span>
#include <vector>

#include "runtime/drawlist/list_builder.hpp"
#include "runtime/raster/painter.hpp"

namespace tilereel {

/// Cuts a frame into rows that fit in the processor's cache, so that drawing over what was just
/// drawn costs no second trip to memory. It reuses its buffers.
class Bands {
public:
    struct Band {
        Rect area;
        std::uint32_t first_run = 0;  ///< The index of its first run of items, or 0 if it has none.
        std::uint32_t last_run = 0;
    };

    /// Makes bands of about `pixels` each. They start on rows of cells, so that they cut few tiles.
    std::span<const Band> split(const Frame& frame, const Painter& painter, Size cell,
                                Coord pixels);

    /// Calls visit(items) for the items that touch a band, in order.
    template <typename Visit>
    void for_each_run(const Band& band, const Visit& visit) const {
        for (std::uint32_t run = band.first_run; run != 0; run = runs_[run].next) {
            visit(std::span(runs_[run].first, runs_[run].last));
        }
    }

private:
    struct Run {
        const DrawItem* first = nullptr;
        const DrawItem* last = nullptr;
        std::uint32_t next = 0;
    };

    /// Adds items to each band that the rows [top, bottom) of the view touch.
    void add(std::span<const DrawItem> items, Coord top, Coord bottom);

    Rect area_;
    std::vector<Band> bands_;
    std::vector<Run> runs_;
    std::vector<std::uint32_t> band_of_row_;
};

}  // namespace tilereel
