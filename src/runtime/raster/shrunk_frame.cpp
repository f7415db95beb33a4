#include "runtime/raster/shrunk_frame.hpp"

namespace tilereel {

void ShrunkFrame::prepare(const Frame& frame, ListBuilder& lists, PixelFormat format,
                          const std::optional<Color>& background) {
    zoomed_ = &lists.zoomed();
    grids_ = lists.sampler().grids();
    item_count_ = frame.items.size();
    fill_ = frame.opaque ? std::nullopt : background;
    const bool is_opaque = frame.opaque || (background && background->a == 255);
    painter_.prepare(lists, format, background.value_or(Color{}), is_opaque);
    sprites_.prepare(frame.items, *zoomed_, lists.bank(), is_blue_first(format));
}

void ShrunkFrame::draw(const Rect& band, const Painter& painter) const {
    if (fill_) {
        const bool is_drawn = !grids_.empty() && grids_[0].has_background;
        for (const Rect& part :
             around(is_drawn ? intersect(grids_[0].pixels, band) : Rect{}, band)) {
            painter.fill(part, *fill_);
        }
    }
    std::size_t next = 0;
    for (const SampledGrid& grid : grids_) {
        sprites_.draw(std::exchange(next, grid.next_item), grid.next_item, *zoomed_, band, painter);
        painter_.draw(&grid - grids_.data(), band, painter);
    }
    sprites_.draw(next, item_count_, *zoomed_, band, painter);
}

}  // namespace tilereel
