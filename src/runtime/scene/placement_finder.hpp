#pragma once

#include <utility>
#include <vector>

#include "runtime/scene/line_reader.hpp"
#include "runtime/scene/scene_state.hpp"

namespace tilereel {

/// One cell or off-grid item that touches a view.
struct Placement {
    Point position;  ///< Its corner, in the layer's pixels.
    Point cell;
    BoundId bound;
    const OffGridItem* off_grid = nullptr;  ///< Null for a cell.

    [[nodiscard]] std::optional<Point> own_cell() const noexcept {
        return off_grid == nullptr ? std::optional(cell) : std::nullopt;
    }
    [[nodiscard]] std::optional<std::int64_t> object() const noexcept {
        return off_grid != nullptr ? off_grid->object : std::nullopt;
    }
    /// The y on which it stands, in the layer's pixels.
    [[nodiscard]] double foot(const BoundTiles& tiles) const noexcept {
        return static_cast<double>(position.y) +
               (off_grid != nullptr ? off_grid->foot : tiles[bound].foot);
    }
};

/// Walks what a layer has in a view, reusing its buffers.
class PlacementFinder {
public:
    explicit PlacementFinder(const SceneState& scene) : scene_(&scene) {}

    /// Calls visit(Placement) for what may touch `view`, given in the layer's pixels, in drawing
    /// order.
    template <typename Visit>
    void for_each(std::size_t layer, const Rect& view, const Visit& visit) {
        for_each_cell(scene_->bound_layers[layer], scene_->corners_near(layer, view), visit);
        for_each_off_grid(scene_->bound_layers[layer], view, visit);
    }
    /// Calls visit(CellLine, its LineReader) for the cells whose corners lie in `corners`, in
    /// drawing order. Returns false, and calls nothing, if the layer cannot be walked so or is too
    /// sparse for it.
    template <typename Visit>
    bool for_each_line(const BoundLayer& bound_layer, const Rect& corners, const Visit& visit) {
        const Rect cells = cells_of(bound_layer, corners);
        const std::optional<Coord> lines = scene_->layout.line_count(cells);
        if (!lines || !bound_layer.ranks.empty() || bound_layer.grid.is_sparse_in(cells)) {
            return false;
        }
        reader_.aim(bound_layer.grid, cells);
        for (Coord number = 0; number < *lines; ++number) {
            visit(scene_->layout.line_of(cells, number).within(corners), reader_);
        }
        return true;
    }
    /// A range with every painted cell whose corner lies in `corners`.
    [[nodiscard]] Rect cells_of(const BoundLayer& bound_layer, const Rect& corners) const noexcept {
        return intersect(scene_->layout.cells_around(corners), bound_layer.grid.extent());
    }
    /// The indexes of those copies of a repeated item that touch `view`.
    [[nodiscard]] Rect copies_in(const OffGridItem& item, const Rect& view) const noexcept {
        const Rect area = scene_->area_of(item);
        return area.empty()
                   ? Rect{}
                   : intersect(item.copies,
                               cells_touching(moved(view, Point{} - corner(area)), area.size()));
    }

private:
    struct Ordered {
        std::pair<Coord, Coord> order;
        Placement placement;
    };

    template <typename Visit>
    void for_each_cell(const BoundLayer& bound_layer, const Rect& corners, const Visit& visit) {
        const auto visit_line = [&](const CellLine& line, const LineReader& reader) {
            reader.for_each(line.first, line.step, line.count, [&](Coord index, BoundId bound) {
                visit(Placement{line.corner + line.advance * index, line.first + line.step * index,
                                bound});
            });
        };
        if (!for_each_line(bound_layer, corners, visit_line)) {
            for (const Ordered& each : sorted_cells(bound_layer, corners)) {
                visit(each.placement);
            }
        }
    }

    template <typename Visit>
    void for_each_off_grid(const BoundLayer& bound_layer, const Rect& view, const Visit& visit) {
        for (const std::int64_t index : sorted_off_grid(bound_layer, view)) {
            const OffGridItem& item = bound_layer.off_grid[index];
            if (!item.repeats()) {
                visit(Placement{item.position, item.cell, item.bound, &item});
                continue;
            }
            const Rect area = scene_->area_of(item);
            for_each_point(copies_in(item, view), [&](Point copy) {
                const Point shift{copy.x * area.width, copy.y * area.height};
                visit(Placement{item.position + shift, item.cell, item.bound, &item});
            });
        }
    }

    /// The cells in drawing order, for a layer that cannot be walked line by line.
    [[nodiscard]] const std::vector<Ordered>& sorted_cells(const BoundLayer& bound_layer,
                                                           const Rect& corners);
    /// The indexes of the off-grid items that touch `view`, in drawing order.
    [[nodiscard]] const std::vector<std::int64_t>& sorted_off_grid(const BoundLayer& bound_layer,
                                                                   const Rect& view);

    const SceneState* scene_;
    LineReader reader_;
    std::vector<Ordered> ordered_;
    std::vector<std::int64_t> indexes_;
    std::vector<std::int64_t> edited_;
};

}  // namespace tilereel
