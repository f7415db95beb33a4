#include "runtime/gpu/chunk_store.hpp"

#include <algorithm>
#include <utility>

namespace tilereel {
namespace {

constexpr Coord most_chunks_in_view = 1 << 16;
/// A chunk that one of the latest so many frames has shown may be in another camera's view.
constexpr std::uint64_t recent_frames = 64;
constexpr double most_quads_in_buffer = 1 << 17;
/// Chunks have their bases on a grid of this side, so that every vertex fits in 16 bits.
constexpr Coord base_step = 1 << 14;

Size chunk_size_for(Size cell, const GpuOptions& options) {
    const auto side = [&](Coord of_cell) {
        const Coord usual = std::clamp<Coord>(64 * of_cell, 512, 2048);
        return options.chunk_side.value_or(usual - (of_cell < usual ? usual % of_cell : 0));
    };
    return {side(cell.width), side(cell.height)};
}

template <typename Groups, typename Visit>
void for_each_group(Groups& by_layer, const Visit& visit) {
    for (auto& groups : by_layer) {
        std::for_each(groups.begin(), groups.end(), visit);
    }
}

}  // namespace

ChunkStore::ChunkStore(std::shared_ptr<const SceneState> scene, const GpuOptions& options,
                       VertexBuffers& buffers)
    : scene_(std::move(scene)),
      options_(options),
      chunk_size_(chunk_size_for(scene_->layout.cell_size(), options)),
      builder_(*scene_, table_, buffers),
      groups_(scene_->layers.size()) {
    const double cells = to_vec(scene_->map.size).x * to_vec(scene_->map.size).y;
    buffers.usual_capacity = static_cast<std::size_t>(
        std::clamp(cells * static_cast<double>(groups_.size()), 1024.0, most_quads_in_buffer));
}

void ChunkStore::Group::make_stale() noexcept {
    extent.reset();
    for (auto& [key, chunk] : chunks) {
        chunk.is_stale = true;
    }
}

void ChunkStore::begin(double time, const PlaybackState* playback) {
    if (++frame_ % (recent_frames / 2) == 0) {
        release_spares();
    }
    follow_edits();
    table_.begin(time, playback);
}

Rect ChunkStore::area_of(std::size_t layer, const Rect& cells) const noexcept {
    const Rect& reach = scene_->bound_layers[layer].reach;
    if (cells.empty() || reach.empty()) {
        return {};
    }
    Rect area;
    // The second cell from each end counts too, since a staggered grid's edges are zigzags.
    const auto ends = [](Coord first, Coord last) {
        return std::array{first, std::min(first + 1, last), std::max(first, last - 1), last};
    };
    for (const Coord y : ends(cells.y, cells.bottom() - 1)) {
        for (const Coord x : ends(cells.x, cells.right() - 1)) {
            area = unite(area, moved(reach, scene_->layout.corner_of({x, y})));
        }
    }
    return area;
}

void ChunkStore::follow_edits() {
    const auto& [edits, count] = scene_->latest_edits;
    const std::uint64_t rebindings = scene_->bound_tiles.rebindings();
    const bool is_rebound = std::exchange(rebindings_, rebindings) != rebindings;
    if (is_rebound || count - edit_count_ > edits.size()) {
        for_each_group(groups_, [&](Group& group) {
            for (const ChunkLayer& layer : group.layers) {
                if (is_rebound || scene_->bound_layers[layer.index].last_edit > edit_count_) {
                    group.make_stale();
                }
            }
        });
        edit_count_ = count;
    }
    for (; edit_count_ < count; ++edit_count_) {
        const LatestEdits::Edit& edit = edits[edit_count_ % edits.size()];
        const Rect area = unite(edit.pixels, area_of(edit.layer, edit.cells));
        for_each_group(groups_, [&](Group& group) {
            const auto layer = std::ranges::find(group.layers, edit.layer, &ChunkLayer::index);
            if (layer != group.layers.end()) {
                group.extent.reset();
                for (auto& [key, chunk] : group.chunks) {
                    chunk.is_stale |= !intersect(chunk.area, moved(area, layer->shift)).empty();
                }
            }
        });
    }
}

ChunkStore::Group& ChunkStore::group_of(std::span<const ChunkLayer> layers, bool sorts) {
    std::vector<Group>& groups = groups_[layers.front().index];
    const auto found = std::ranges::find_if(groups, [&](const Group& group) {
        return group.sorts == sorts && group.layers.back().index == layers.back().index;
    });
    Group& group = found != groups.end() ? *found : groups.emplace_back();
    if (!std::ranges::equal(group.layers, layers)) {
        group.layers.assign(layers.begin(), layers.end());
        group.sorts = sorts;
        group.make_stale();
    }
    return group;
}

Chunk& ChunkStore::chunk_at(Group& group, Point key) const {
    Chunk& chunk = group.chunks[key];
    chunk.area = rect_at({key.x * chunk_size_.width, key.y * chunk_size_.height}, chunk_size_);
    chunk.base = cell_corner(corner(chunk.area), {}, {base_step, base_step});
    return chunk;
}

void ChunkStore::make_one_ahead(Group& group, const Rect& area) {
    const Rect keys = cells_touching(area, chunk_size_);
    for (Coord y = keys.y; y < keys.bottom() && keys != group.keys_ahead; ++y) {
        for (Coord x = keys.x; x < keys.right(); ++x) {
            if (!group.chunks.contains({x, y})) {
                frame_of_ahead_ = frame_;
                return update(group, std::array{&chunk_at(group, {x, y})});
            }
        }
    }
    group.keys_ahead = keys;
}

void ChunkStore::update(const Group& group, std::span<Chunk* const> chunks) {
    for (const auto& [index, shift] : group.layers) {
        if (table_.overlay().has_triggers(index)) {
            const Rect covered = unite(chunks.front()->area, chunks.back()->area);
            table_.overlay().update(index,
                                    scene_->cells_near(index, moved(covered, Point{} - shift)));
        }
    }
    for (Chunk* const chunk : chunks) {
        chunk->last_shown = frame_;
        builder_.update(*chunk, group.layers, group.sorts);
    }
}

std::span<Chunk* const> ChunkStore::chunks_at(Group& group, const Rect& keys) const {
    if (group.seen[0].first != keys) {
        std::swap(group.seen[0], group.seen[1]);
    }
    auto& [known, chunks] = group.seen[0];
    if (known != keys) {
        if (keys.width > most_chunks_in_view / keys.height) {
            throw Error("limit", {}, "a view may hold at most 65,536 chunks of a layer; zoom in");
        }
        known = {};
        chunks.clear();
        for (Coord y = keys.y; y < keys.bottom(); ++y) {
            for (Coord x = keys.x; x < keys.right(); ++x) {
                chunks.push_back(&chunk_at(group, {x, y}));
            }
        }
        known = keys;
    }
    return chunks;
}

std::span<const Chunk* const> ChunkStore::chunks_in(std::span<const ChunkLayer> layers, bool sorts,
                                                    const Rect& view) {
    found_.clear();
    if (layers.empty()) {
        return found_;
    }
    Group& group = group_of(layers, sorts);
    if (!group.extent) {
        group.extent = Rect{};
        for (const auto& [index, shift] : layers) {
            const BoundLayer& layer = scene_->bound_layers[index];
            const Rect painted =
                unite(area_of(index, layer.grid.extent()), layer.off_grid_areas.extent());
            group.extent = unite(*group.extent, moved(painted, shift));
        }
    }
    const Rect shown = intersect(*group.extent, view);
    if (shown.empty()) {
        return found_;
    }
    const std::span<Chunk* const> chunks = chunks_at(group, cells_touching(shown, chunk_size_));
    bool moves_on = false;  // A first view, or one that has jumped, says nothing of the next.
    for (Chunk* const chunk : chunks) {
        if (const Rect before = chunk->seen; before.size() != chunk_size_) {
            chunk->seen = unite(before, intersect(chunk->area, shown));
            moves_on |= !before.empty() && chunk->seen != before;
        }
    }
    if (moves_on && frame_of_ahead_ != frame_) {
        const Coord margin = std::min(chunk_size_.width, chunk_size_.height) / 4;
        make_one_ahead(group, intersect(grown(shown, margin), *group.extent));
    }
    update(group, chunks);
    for (const Chunk* const chunk : chunks) {
        if (chunk->run.capacity > 0) {
            found_.push_back(chunk);
        }
    }
    return found_;
}

void ChunkStore::release_spares() {
    std::uint64_t frames = options_.spare_frames;
    for (; frames > recent_frames; frames -= frames / 4) {
        std::size_t bytes = 0;
        for_each_group(groups_, [&](const Group& group) {
            for (const auto& [key, chunk] : group.chunks) {
                const std::uint64_t age = frame_ - chunk.last_shown;
                bytes += age > recent_frames && age <= frames ? chunk.bytes() : 0;
            }
        });
        if (bytes <= options_.spare_bytes) {
            break;
        }
    }
    release_older_than(frames + 1);  // This frame has shown nothing yet.
}

void ChunkStore::release_older_than(std::uint64_t frames) {
    for_each_group(groups_, [&](Group& group) {
        for (auto each = group.chunks.begin(); each != group.chunks.end();) {
            if (frame_ - each->second.last_shown < frames) {
                ++each;
            } else {
                builder_.release(each->second);
                group.seen = {};
                group.keys_ahead = {};
                each = group.chunks.erase(each);
            }
        }
    });
}

}  // namespace tilereel
