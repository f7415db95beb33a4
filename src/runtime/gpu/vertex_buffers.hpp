#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runtime/gpu/frame_table.hpp"

namespace tilereel {

/// A rectangle of a chunk, and the point of its track's picture that lies at its top left.
struct ChunkQuad {
    std::int16_t left = 0;
    std::int16_t top = 0;
    std::int16_t right = 0;
    std::int16_t bottom = 0;
    std::int16_t u = 0;
    std::int16_t v = 0;
    TrackId track = 0;
    friend bool operator==(const ChunkQuad&, const ChunkQuad&) = default;
};

/// What one of the engine's buffers holds.
struct VertexBuffer {
    std::size_t number = 0;
    std::size_t capacity = 0;  ///< In quads. It is 0 while there is no buffer.
    std::vector<ChunkQuad> quads{};
};

/// Numbers the engine's vertex buffers, and gathers what must be written to them.
class VertexBuffers {
public:
    /// Makes a buffer hold these quads, and notes only those that differ. With none, it is deleted.
    void write(VertexBuffer& buffer, std::span<const ChunkQuad> quads);
    /// What was written since the last call. It is valid until the next write().
    [[nodiscard]] std::span<const GpuBufferChange> take_changes();

private:
    void note(const VertexBuffer& buffer, std::size_t first, std::span<const ChunkQuad> quads);
    void drop_taken();

    std::size_t next_number_ = 0;
    std::vector<std::size_t> free_numbers_;
    std::vector<GpuBufferChange> changes_;
    std::vector<std::vector<GpuVertex>> vertices_;  // Those of each change.
    bool is_taken_ = false;
};

}  // namespace tilereel
