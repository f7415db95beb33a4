#include "runtime/gpu/vertex_buffers.hpp"

#include <algorithm>
#include <utility>

namespace tilereel {

void VertexBuffers::take_room(QuadRun& run, std::size_t capacity) {
    for (std::size_t number = 0; number < buffers_.size(); ++number) {
        std::vector<Gap>& gaps = buffers_[number].gaps;
        for (auto gap = gaps.begin(); gap != gaps.end(); ++gap) {
            if (gap->end - gap->first >= capacity) {
                run = {number, gap->first, capacity};
                gap->first += capacity;
                if (gap->first == gap->end) {
                    gaps.erase(gap);
                }
                return;
            }
        }
    }
    const auto unused = std::ranges::find(buffers_, 0U, &Buffer::capacity);
    run = {static_cast<std::size_t>(unused - buffers_.begin()), 0, capacity};
    Buffer& buffer = unused != buffers_.end() ? *unused : buffers_.emplace_back();
    buffer.capacity = std::max(capacity, usual_capacity);
    if (capacity < buffer.capacity) {
        buffer.gaps.push_back({capacity, buffer.capacity});
    }
}

void VertexBuffers::give_back(QuadRun& run) {
    if (run.capacity == 0) {
        return;
    }
    Buffer& buffer = buffers_[run.buffer];
    Gap freed{run.first, run.first + run.capacity};
    std::erase_if(buffer.gaps, [&](const Gap& gap) {
        const bool meets = gap.end == freed.first || gap.first == freed.end;
        freed = meets ? Gap{std::min(gap.first, freed.first), std::max(gap.end, freed.end)} : freed;
        return meets;
    });
    if (freed.end - freed.first == buffer.capacity) {
        buffer.capacity = 0;
        note(run.buffer, 0, {}, {});
    } else {
        buffer.gaps.insert(std::ranges::upper_bound(buffer.gaps, freed.first, {}, &Gap::first),
                           freed);
    }
    run = {};
}

void VertexBuffers::write(QuadRun& run, std::span<const ChunkQuad> quads, Point shift) {
    if (quads.empty()) {
        return give_back(run);
    }
    if (quads.size() > run.capacity) {
        // A chunk that has grown once is likely to grow again.
        const std::size_t spare = run.capacity > 0 ? quads.size() / 4 + 16 : 0;
        give_back(run);
        take_room(run, quads.size() + spare);
    }
    // To send a few quads again costs less than a second call.
    constexpr std::size_t longest_gap = 32;
    const std::span<const ChunkQuad> old = run.quads;
    std::size_t first = 0;
    std::size_t end = 0;
    for (std::size_t index = 0; index < quads.size(); ++index) {
        if (index > old.size()) {
            end = quads.size();
            break;
        }
        if (index < old.size() && quads[index] == old[index]) {
            continue;
        }
        if (end > 0 && index - end > longest_gap) {
            note(run.buffer, run.first + first, quads.subspan(first, end - first), shift);
            end = 0;
        }
        first = end > 0 ? first : index;
        end = index + 1;
    }
    if (end > 0) {
        note(run.buffer, run.first + first, quads.subspan(first, end - first), shift);
    }
    run.quads.assign(quads.begin(), quads.end());
}

void VertexBuffers::note(std::size_t buffer, std::size_t first, std::span<const ChunkQuad> quads,
                         Point shift) {
    drop_taken();
    std::vector<GpuVertex>& vertices = vertices_.emplace_back(4 * quads.size());
    GpuVertex* next = vertices.data();
    const auto narrow = [](auto value) { return static_cast<std::int16_t>(value); };
    for (const ChunkQuad& quad : quads) {
        const std::int16_t left = narrow(quad.left + shift.x);
        const std::int16_t top = narrow(quad.top + shift.y);
        const std::int16_t right = narrow(quad.right + shift.x);
        const std::int16_t bottom = narrow(quad.bottom + shift.y);
        const std::int16_t end_u = narrow(quad.u + right - left);
        const std::int16_t end_v = narrow(quad.v + bottom - top);
        const std::int16_t column = narrow(quad.track % FrameTable::columns);
        const std::int16_t row = narrow(quad.track / FrameTable::columns);
        *next++ = {left, top, quad.u, quad.v, column, row};
        *next++ = {right, top, end_u, quad.v, column, row};
        *next++ = {right, bottom, end_u, end_v, column, row};
        *next++ = {left, bottom, quad.u, end_v, column, row};
    }
    changes_.push_back({buffer, 4 * buffers_[buffer].capacity, 4 * first, vertices});
}

std::span<const GpuBufferChange> VertexBuffers::take_changes() {
    drop_taken();
    is_taken_ = true;
    return changes_;
}

void VertexBuffers::drop_taken() {
    if (std::exchange(is_taken_, false)) {
        changes_.clear();
        vertices_.clear();
    }
}

}  // namespace tilereel
