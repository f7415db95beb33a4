#include "runtime/scene/placement_finder.hpp"

#include <algorithm>
#include <limits>

namespace tilereel {

auto PlacementFinder::sorted_cells(const BoundLayer& bound_layer, const Rect& cells,
                                   const Rect& corners) -> const std::vector<Ordered>& {
    const Layout& layout = scene_->layout;
    ordered_.clear();
    bound_layer.grid.for_each_cell(cells, [&](Point cell, BoundId bound) {
        if (const Point position = layout.corner_of(cell); corners.contains(position)) {
            const auto rank = bound_layer.ranks.find(cell);
            ordered_.push_back({rank != bound_layer.ranks.end()
                                    ? std::pair{std::numeric_limits<Coord>::min(), rank->second}
                                    : layout.order_of(cell),
                                {position, cell, bound}});
        }
    });
    std::sort(ordered_.begin(), ordered_.end(),
              [](const Ordered& a, const Ordered& b) { return a.order < b.order; });
    return ordered_;
}

}  // namespace tilereel
