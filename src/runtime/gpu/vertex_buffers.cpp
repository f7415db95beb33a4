#include "runtime/gpu/vertex_buffers.hpp"

#include <utility>

namespace tilereel {

void VertexBuffers::write(VertexBuffer& buffer, std::span<const ChunkQuad> quads) {
    if (quads.empty()) {
        if (std::exchange(buffer.capacity, 0) > 0) {
            note(buffer, 0, {});
            free_numbers_.push_back(buffer.number);
        }
        buffer = {};
        return;
    }
    if (buffer.capacity == 0) {
        if (free_numbers_.empty()) {
            free_numbers_.push_back(next_number_++);
        }
        buffer.number = free_numbers_.back();
        free_numbers_.pop_back();
    }
    if (quads.size() > buffer.capacity) {
        // A chunk that has grown once is likely to grow again.
        buffer.capacity = quads.size() + (buffer.capacity > 0 ? quads.size() / 4 + 16 : 0);
        buffer.quads.clear();
    }
    // To send a few quads again costs less than a second call.
    constexpr std::size_t longest_gap = 32;
    const std::span<const ChunkQuad> old = buffer.quads;
    std::size_t first = 0;
    std::size_t end = 0;
    for (std::size_t index = 0; index < quads.size(); ++index) {
        if (index < old.size() && quads[index] == old[index]) {
            continue;
        }
        if (end > 0 && index - end > longest_gap) {
            note(buffer, first, quads.subspan(first, end - first));
            end = 0;
        }
        first = end > 0 ? first : index;
        end = index + 1;
    }
    if (end > 0) {
        note(buffer, first, quads.subspan(first, end - first));
    }
    buffer.quads.assign(quads.begin(), quads.end());
}

void VertexBuffers::note(const VertexBuffer& buffer, std::size_t first,
                         std::span<const ChunkQuad> quads) {
    drop_taken();
    std::vector<GpuVertex>& vertices = vertices_.emplace_back(4 * quads.size());
    GpuVertex* next = vertices.data();
    for (const auto& [left, top, right, bottom, u, v, track] : quads) {
        const auto column = static_cast<std::int16_t>(track % FrameTable::columns);
        const auto row = static_cast<std::int16_t>(track / FrameTable::columns);
        const auto end_u = static_cast<std::int16_t>(u + right - left);
        const auto end_v = static_cast<std::int16_t>(v + bottom - top);
        *next++ = {left, top, u, v, column, row};
        *next++ = {right, top, end_u, v, column, row};
        *next++ = {right, bottom, end_u, end_v, column, row};
        *next++ = {left, bottom, u, end_v, column, row};
    }
    changes_.push_back({buffer.number, 4 * buffer.capacity, 4 * first, vertices});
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
