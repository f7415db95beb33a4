#include "runtime/scene/placement_finder.hpp"

#include <algorithm>
#include <iterator>
#include <limits>

#include "runtime/model/sorting.hpp"

namespace tilereel {

auto PlacementFinder::sorted_cells(const BoundLayer& bound_layer, const Rect& corners)
    -> const std::vector<Ordered>& {
    const Layout& layout = scene_->layout;
    ordered_.clear();
    bound_layer.grid.for_each_cell(cells_of(bound_layer, corners), [&](Point cell, BoundId bound) {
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

const std::vector<std::int64_t>& PlacementFinder::sorted_off_grid(const BoundLayer& bound_layer,
                                                                  const Rect& view) {
    bound_layer.off_grid_areas.find(view, indexes_);
    if (!bound_layer.are_items_edited) {
        return indexes_;
    }
    // Most items are still in order. So only the others are sorted, and then merged back in.
    const auto is_before = [&](std::int64_t a, std::int64_t b) {
        return bound_layer.off_grid[a].order < bound_layer.off_grid[b].order;
    };
    const auto is_edited = [&](std::int64_t index) {
        return bound_layer.off_grid[index].is_edited;
    };
    edited_.clear();
    std::ranges::copy_if(indexes_, std::back_inserter(edited_), is_edited);
    sort_compactly(edited_, is_before);
    auto unmerged = std::remove_if(indexes_.begin(), indexes_.end(), is_edited);
    for (auto place = indexes_.end(); !edited_.empty();) {
        if (unmerged != indexes_.begin() && is_before(edited_.back(), unmerged[-1])) {
            *--place = *--unmerged;
        } else {
            *--place = edited_.back();
            edited_.pop_back();
        }
    }
    return indexes_;
}

}  // namespace tilereel
