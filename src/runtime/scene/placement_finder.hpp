#pragma once

#include <utility>
#include <vector>

#include "runtime/scene/scene_state.hpp"

namespace tilereel {

/// One cell or off-grid item that touches a view.
struct Placement {
    Point position;  ///< In the plane's pixels.
    Point cell;
    BoundId bound;
    const OffGridItem* off_grid = nullptr;  ///< Null for a cell.

    [[nodiscard]] std::optional<Point> own_cell() const noexcept {
        return off_grid == nullptr ? std::optional(cell) : std::nullopt;
    }
    [[nodiscard]] std::optional<std::int64_t> object() const noexcept {
        return off_grid != nullptr ? off_grid->object : std::nullopt;
    }
    /// In the plane's pixels.
    [[nodiscard]] double foot(const BoundTiles& tiles) const noexcept {
        return static_cast<double>(position.y) +
               (off_grid != nullptr ? off_grid->foot : tiles.painted(bound).foot);
    }
};

/// Walks what a layer has in a view, reusing its buffers.
class PlacementFinder {
public:
    explicit PlacementFinder(const Scene& scene) : scene_(&scene) {}

    /// Calls visit(Placement) for what may touch `view`, given in the plane's pixels, in drawing
    /// order.
    template <typename Visit>
    void for_each(std::size_t layer, const Rect& view, const Visit& visit) {
        for_each_cell(scene_->planes[layer], scene_->corners_near(layer, view), visit);
        for_each_off_grid(scene_->planes[layer], view, visit);
    }

private:
    struct Ordered {
        std::pair<Coord, Coord> order;
        Placement placement;
    };

    template <typename Visit>
    void for_each_cell(const Plane& plane, const Rect& corners, const Visit& visit) {
        const Layout& layout = scene_->layout;
        const Rect cells = intersect(layout.cells_around(corners), plane.grid.extent());
        const std::optional<Coord> lines = layout.line_count(cells);
        if (!lines || !plane.ranks.empty() || plane.grid.is_sparse_in(cells)) {
            for (const Ordered& each : sorted_cells(plane, cells, corners)) {
                visit(each.placement);
            }
            return;
        }
        for (Coord number = 0; number < *lines; ++number) {
            const CellLine line = layout.line_of(cells, number).within(corners);
            plane.grid.for_each_on_line(line.first, line.step, line.count,
                                        [&](Coord index, BoundId bound) {
                                            visit(Placement{line.corner + line.advance * index,
                                                            line.first + line.step * index, bound});
                                        });
        }
    }

    template <typename Visit>
    void for_each_off_grid(const Plane& plane, const Rect& view, const Visit& visit) {
        plane.off_grid_areas.find(view, indexes_);
        for (const std::uint32_t index : indexes_) {
            const OffGridItem& item = plane.off_grid[index];
            if (item.copies == OffGridItem{}.copies) {
                visit(Placement{item.position, item.cell, item.bound, &item});
                continue;
            }
            const Rect area = scene_->area_of(item);
            const Rect copies = cells_touching(moved(view, Point{} - corner(area)), area.size());
            for_each_point(intersect(copies, item.copies), [&](Point copy) {
                const Point shift{copy.x * area.width, copy.y * area.height};
                visit(Placement{item.position + shift, item.cell, item.bound, &item});
            });
        }
    }

    /// For cells that cannot be walked line by line.
    [[nodiscard]] const std::vector<Ordered>& sorted_cells(const Plane& plane, const Rect& cells,
                                                           const Rect& corners);

    const Scene* scene_;
    std::vector<Ordered> ordered_;
    std::vector<std::uint32_t> indexes_;
};

}  // namespace tilereel
