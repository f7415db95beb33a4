#include "runtime/gpu/chunk.hpp"

#include <algorithm>
#include <utility>

namespace tilereel {

void ChunkBuilder::update(Chunk& chunk, std::span<const ChunkLayer> layers, bool sorts) {
    const std::uint64_t triggered = hash_triggered(chunk, layers);
    const bool builds = chunk.is_stale || chunk.triggered != triggered;
    if (builds) {
        build(chunk, layers, sorts);
        chunk.is_stale = false;
        chunk.triggered = triggered;
    }
    if (std::exchange(chunk.epoch, table_->epoch()) == table_->epoch() && !builds) {
        return;
    }
    const bool has_new_pages =
        std::exchange(chunk.generation, table_->generation()) != table_->generation();
    const std::size_t count = builds || has_new_pages ? chunk.tracks.size() : chunk.moving_count;
    const std::size_t before = table_->page_bytes();
    for (const TrackId track : std::span(chunk.tracks).first(count)) {
        table_->show(track);
    }
    chunk.page_bytes = (has_new_pages ? 0 : chunk.page_bytes) + table_->page_bytes() - before;
}

void ChunkBuilder::release(Chunk& chunk) {
    quads_.clear();
    hold_tracks(chunk);
    buffers_->write(chunk.run, {});
}

std::uint64_t ChunkBuilder::hash_triggered(const Chunk& chunk,
                                           std::span<const ChunkLayer> layers) const {
    const TriggerOverlay& overlay = table_->overlay();
    std::uint64_t sum = 0;  // The grid's chunks come in no set order.
    for (const ChunkLayer& layer : layers) {
        if (!overlay.is_active(layer.index)) {
            continue;
        }
        const Rect cells =
            scene_->cells_near(layer.index, moved(chunk.area, Point{} - layer.shift));
        const auto add_row = [&](Point first, std::uint64_t painted, const auto& /*bound ids*/) {
            const auto* over = overlay.chunk(layer.index, BoundGrid::chunk_of(first));
            const std::uint64_t covered =
                over != nullptr ? over->covered[first.y & 3] & painted : 0;
            sum += covered != 0 ? mix(mix(mix(PointHash{}(first), layer.index), covered), 1) : 0;
        };
        scene_->bound_layers[layer.index].grid.for_each_row(cells, add_row);
    }
    return sum;
}

void ChunkBuilder::build(Chunk& chunk, std::span<const ChunkLayer> layers, bool sorts) {
    ++build_;
    known_.resize(scene_->bound_tiles.size());
    quads_.clear();
    standing_.clear();
    const TriggerOverlay& overlay = table_->overlay();
    for (const ChunkLayer& layer : layers) {
        const Rect area = moved(chunk.area, Point{} - layer.shift);
        if (!sorts && !overlay.is_active(layer.index) && scene_->is_plain_grid(layer.index)) {
            add_plain_grid(layer.index, area);
            continue;
        }
        finder_.for_each(layer.index, area, [&](const Placement& placement) {
            add(placement, placement.position - corner(area), area.size(),
                overlay.sprite_on(layer.index, placement.cell) != nullptr);
            while (sorts && standing_.size() < quads_.size()) {
                standing_.push_back({placement.foot(scene_->bound_tiles) + to_vec(layer.shift).y,
                                     static_cast<std::uint32_t>(standing_.size())});
            }
        });
    }
    chunk.feet.resize(standing_.size());
    if (sorts) {
        sorter_.sort(standing_);
        const std::vector<ChunkQuad> unsorted = quads_;
        for (std::size_t index = 0; index < quads_.size(); ++index) {
            quads_[index] = unsorted[standing_[index].order];
            chunk.feet[index] = standing_[index].foot;
        }
    }
    std::size_t band = 0;
    std::int16_t bottom = 0;
    chunk.firsts.fill(static_cast<std::uint32_t>(quads_.size()));
    for (std::uint32_t index = 0; index < quads_.size(); ++index) {
        if (quads_[index].bottom > bottom) {
            bottom = quads_[index].bottom;
            for (; band <= chunk.band_of(bottom - 1); ++band) {
                chunk.firsts[band] = index;
            }
        }
    }
    band = Chunk::bands;
    std::int16_t top = INT16_MAX;
    chunk.ends.fill(0);
    for (auto end = static_cast<std::uint32_t>(quads_.size()); end > 0; --end) {
        if (quads_[end - 1].top < top) {
            top = quads_[end - 1].top;
            while (band > chunk.band_of(top)) {
                chunk.ends[--band] = end;
            }
        }
    }
    hold_tracks(chunk);
    buffers_->write(chunk.run, quads_, corner(chunk.area) - chunk.base);
}

void ChunkBuilder::add_plain_grid(std::size_t layer, const Rect& area) {
    const Size cell = scene_->layout.cell_size();
    const Rect cells = cells_touching(area, cell);
    const Rect inside{0, 0, area.width - cell.width + 1, area.height - cell.height + 1};
    const Known* const known = known_.data();
    const auto add_row = [&](Point first, std::uint64_t mask, const auto& bound_ids) {
        const Point start{first.x * cell.width - area.x, first.y * cell.height - area.y};
        for (; mask != 0; mask &= mask - 1) {
            const int column = std::countr_zero(mask);
            const Point at{start.x + column * cell.width, start.y};
            const Known& own = known[bound_ids[column]];
            if (own.build != build_ || !own.track || !inside.contains(at)) {
                add({at + corner(area), {first.x + column, first.y}, bound_ids[column]}, at,
                    area.size(), false);
                continue;
            }
            const auto narrow = [](Coord value) { return static_cast<std::int16_t>(value); };
            ChunkQuad& quad = quads_.emplace_back();
            quad.left = narrow(at.x + own.area.x);
            quad.top = narrow(at.y + own.area.y);
            quad.right = narrow(at.x + own.area.x + own.area.width);
            quad.bottom = narrow(at.y + own.area.y + own.area.height);
            quad.track = *own.track;
        }
    };
    // One row of the grid's chunks at a time, so that the quads go down the chunk's bands.
    for (Coord y = cells.y, next = 0; y < cells.bottom(); y = next) {
        next = std::min((y | (BoundGrid::rows - 1)) + 1, cells.bottom());
        scene_->bound_layers[layer].grid.for_each_row({cells.x, y, cells.width, next - y}, add_row);
    }
}

void ChunkBuilder::add(const Placement& placement, Point at, Size size, bool is_triggered) {
    Known& known = known_[placement.bound];
    if (known.build != build_) {
        known = {build_, table_->shown_area(placement.bound)};
    }
    if (known.track && !is_triggered) [[likely]] {
        return add_quad(moved(known.area, at), size, *known.track);
    }
    const Rect whole = is_triggered ? scene_->bounds_of(placement.bound) : known.area;
    const Rect shown = intersect(whole, rect_at(Point{} - at, size));
    if (shown.empty()) {
        return;
    }
    const Coord side = table_->pages().part_side();
    const Rect parts = cells_touching(moved(shown, Point{} - corner(whole)), {side, side});
    for_each_point(parts, [&](Point index) {
        const Rect part = intersect(rect_at(corner(whole) + index * side, {side, side}), whole);
        const TrackId track = table_->find(placement.bound, placement.cell, part, is_triggered);
        add_quad(moved(part, at), size, track);
        if (part == whole && !is_triggered &&
            !scene_->bound_tiles[placement.bound].track.varies_by_cell()) {
            known.track = track;
        }
    });
}

void ChunkBuilder::add_quad(const Rect& area, Size size, TrackId track) {
    const Coord left = std::max<Coord>(0, area.x);
    const Coord top = std::max<Coord>(0, area.y);
    const Coord right = std::min(size.width, area.right());
    const Coord bottom = std::min(size.height, area.bottom());
    if (left < right && top < bottom) {
        const auto narrow = [](Coord value) { return static_cast<std::int16_t>(value); };
        quads_.push_back({narrow(left), narrow(top), narrow(right), narrow(bottom),
                          narrow(left - area.x), narrow(top - area.y), track});
    }
}

void ChunkBuilder::hold_tracks(Chunk& chunk) {
    const std::vector<TrackId> earlier = std::exchange(chunk.tracks, {});
    chunk.moving_count = 0;
    for (const ChunkQuad& quad : quads_) {
        if (quad.track >= held_in_.size()) {
            held_in_.resize(quad.track + FrameTable::columns);
        }
        if (std::exchange(held_in_[quad.track], build_) != build_) {
            table_->hold(quad.track);
            chunk.tracks.push_back(quad.track);
            if (table_->moves(quad.track)) {
                std::swap(chunk.tracks[chunk.moving_count++], chunk.tracks.back());
            }
        }
    }
    for (const TrackId track : earlier) {
        table_->release(track);
    }
}

}  // namespace tilereel
