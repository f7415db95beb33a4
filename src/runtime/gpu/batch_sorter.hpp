#pragma once

#include <span>
#include <vector>

#include "runtime/drawlist/list_builder.hpp"
#include "runtime/gpu/atlas_pages.hpp"

namespace tilereel {

/// Gathers quads into few batches. A quad joins the earliest batch of its material that is drawn
/// no sooner than all that it overlaps. It never passes a layer that may move by itself. It reuses
/// its buffers.
class BatchSorter {
public:
    void begin(const Frame& frame, Size cell);
    /// Takes the next quad in drawing order, which covers `area` of the view.
    void add(const Rect& area, Material material);
    /// Takes the turn of one of the game's sprites, which no quad passes.
    void add_sprite(std::size_t index) { groups_.push_back({Material::of_sprite(index)}); }
    /// Copies the quads to `sorted`, batch by batch, and replaces `batches`.
    void finish(std::span<const Quad> quads, std::vector<Quad>& sorted,
                std::vector<MeshBatch>& batches);

private:
    struct Group {
        Material material;
        std::size_t quads = 0;
    };

    Rect area_;
    Point origin_;  // The corner of block (0, 0).
    Size block_;
    Coord columns_ = 0;
    std::vector<std::uint32_t> top_group_;  // The last group that draws on each block.
    std::vector<std::uint32_t> group_of_quad_;
    std::vector<Group> groups_;
    std::uint32_t first_open_ = 0;  // The first group that the next quad may join.
};

}  // namespace tilereel
