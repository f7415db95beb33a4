#include "runtime/raster/bands.hpp"

#include "runtime/drawlist/room.hpp"

namespace tilereel {

inline void Bands::add(std::span<const DrawItem> items, Coord top, Coord bottom) {
    const Coord from = std::max<Coord>(0, top - area_.y);
    const Coord to = std::min(area_.height, bottom - area_.y);
    if (from >= to) {
        return;
    }
    for (std::size_t index = band_of_row_[from]; index <= band_of_row_[to - 1]; ++index) {
        Band& band = bands_[index];
        if (runs_[band.last_run].last != items.data()) {
            const auto added = static_cast<std::uint32_t>(runs_.size());
            (band.last_run == 0 ? band.first_run : runs_[band.last_run].next) = added;
            band.last_run = added;
            runs_.push_back({items.data()});
        }
        runs_[band.last_run].last = items.data() + items.size();
    }
}

auto Bands::split(const Frame& frame, const Painter& painter, Size cell, Coord pixels)
    -> std::span<const Band> {
    area_ = frame.area;
    const Coord fitting = std::max<Coord>(8, pixels / area_.width);
    const Coord height = cell.height > 4 * fitting
                             ? fitting
                             : std::max<Coord>(1, fitting / cell.height) * cell.height;
    make_room_in(bands_, area_.height / height + 2);
    make_room_in(runs_, frame.items.size() + bands_.capacity());
    bands_.clear();
    runs_.assign(1, {});
    band_of_row_.resize(area_.height);
    for (Coord top = cell_corner(corner(area_), frame.grid_origin, {1, height}).y;
         top < area_.bottom(); top += height) {
        const Rect rows = intersect(area_, {area_.x, top, area_.width, height});
        std::fill_n(&band_of_row_[rows.y - area_.y], rows.height, bands_.size());
        bands_.push_back({rows});
    }

    std::size_t next = 0;
    const auto add_each_until = [&](std::size_t last) {
        while (next < last) {
            // Neighbours that span the same rows go together.
            const std::size_t first = next;
            const Rect bounds = painter.bounds_of(frame.items[first]);
            for (++next; next < last; ++next) {
                const Rect other = painter.bounds_of(frame.items[next]);
                if (other.y != bounds.y || other.height != bounds.height) {
                    break;
                }
            }
            add(frame.items.subspan(first, next - first), bounds.y, bounds.bottom());
        }
    };
    for (const ItemRow& row : frame.rows) {
        add_each_until(row.first);
        add(frame.items.subspan(row.first, row.last - row.first), row.top, row.top + cell.height);
        next = row.last;
    }
    add_each_until(frame.items.size());
    return bands_;
}

}  // namespace tilereel
