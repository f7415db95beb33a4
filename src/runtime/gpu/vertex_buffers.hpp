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

/// The quads of one chunk, and the part of one of the engine's buffers that holds them.
struct QuadRun {
    std::size_t buffer = 0;
    std::size_t first = 0;     ///< In quads, like `capacity`.
    std::size_t capacity = 0;  ///< It is 0 while the run is in no buffer.
    std::vector<ChunkQuad> quads{};
};

/// Shares the engine's vertex buffers out among chunks, and gathers what must be written to them.
/// Many chunks lie in one buffer, so that an engine can draw them with no change of state.
class VertexBuffers {
public:
    /// Makes a run hold these quads, moved by `shift`, and notes only those that differ. With none,
    /// it gives its room back.
    void write(QuadRun& run, std::span<const ChunkQuad> quads, Point shift = {});
    /// What was written since the last call. It is valid until the next write().
    [[nodiscard]] std::span<const GpuBufferChange> take_changes();

    std::size_t usual_capacity = 0;  ///< That of a new buffer, in quads, unless a run needs more.

private:
    struct Gap {
        std::size_t first = 0;
        std::size_t end = 0;
    };
    struct Buffer {
        std::size_t capacity = 0;  ///< It is 0 for a number that is not in use.
        std::vector<Gap> gaps{};   ///< In order, and never side by side.
    };

    void take_room(QuadRun& run, std::size_t capacity);
    void give_back(QuadRun& run);
    void note(std::size_t buffer, std::size_t first, std::span<const ChunkQuad> quads, Point shift);
    void drop_taken();

    std::vector<Buffer> buffers_;
    std::vector<GpuBufferChange> changes_;
    std::vector<std::vector<GpuVertex>> vertices_;  // Those of each change.
    bool is_taken_ = false;
};

}  // namespace tilereel
