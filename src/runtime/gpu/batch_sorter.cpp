#include "runtime/gpu/batch_sorter.hpp"

#include <algorithm>
#include <utility>

#include "runtime/drawlist/room.hpp"

namespace tilereel {

void BatchSorter::begin(const Frame& frame, Size cell) {
    area_ = frame.area;
    block_ = {ceil_div(4, cell.width) * cell.width, ceil_div(4, cell.height) * cell.height};
    origin_ = cell_corner(corner(area_), frame.grid_origin, block_);
    columns_ = area_.width / block_.width + 2;
    top_group_.assign(columns_ * (area_.height / block_.height + 2), 0);
    make_room_in(group_of_quad_, frame.items.size());
    group_of_quad_.clear();
    groups_.clear();
    first_open_ = 0;
}

void BatchSorter::add(const Rect& area, Material material) {
    const Rect shown = intersect(area, area_);
    const Rect blocks =
        shown.empty() ? Rect{} : cells_touching(moved(shown, Point{} - origin_), block_);
    if (!groups_.empty() && groups_.back().material.layer != material.layer) {
        first_open_ = static_cast<std::uint32_t>(groups_.size());
    }
    std::uint32_t group = first_open_;
    for_each_point(blocks,
                   [&](Point at) { group = std::max(group, top_group_[at.y * columns_ + at.x]); });
    while (group < groups_.size() && groups_[group].material != material) {
        ++group;
    }
    if (group == groups_.size()) {
        groups_.push_back({material});
    }
    ++groups_[group].quads;
    group_of_quad_.push_back(group);
    for_each_point(blocks, [&](Point at) { top_group_[at.y * columns_ + at.x] = group; });
}

void BatchSorter::finish(std::span<const Quad> quads, std::vector<Quad>& sorted,
                         std::vector<MeshBatch>& batches) {
    batches.clear();
    std::size_t first = 0;
    for (Group& group : groups_) {
        batches.push_back(group.material.batch(first, group.quads));
        first += std::exchange(group.quads, first);  // From here on, where its next quad goes.
    }
    make_room_in(sorted, quads.size());
    sorted.resize(quads.size());
    for (std::size_t quad = 0; quad < group_of_quad_.size(); ++quad) {
        sorted[groups_[group_of_quad_[quad]].quads++] = quads[quad];
    }
}

}  // namespace tilereel
