#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/drawlist/sprite_stages.hpp"
#include "runtime/gpu/frame_table.hpp"
#include "runtime/gpu/vertex_buffers.hpp"
#include "runtime/scene/placement_finder.hpp"

namespace tilereel {

/// A layer of a chunk, and where its (0, 0) lies from that of the chunk's first layer.
struct ChunkLayer {
    std::size_t index = 0;
    Point shift{};
    friend bool operator==(const ChunkLayer&, const ChunkLayer&) = default;
};

/// All that some layers show in one rectangle, in drawing order and cut off at its edges. So no two
/// chunks overlap, and they may be drawn in any order, whatever the grid and the size of its tiles.
struct Chunk {
    Rect area{};   ///< In the pixels of its first layer.
    Point base{};  ///< From where its vertices are measured. Its neighbours mostly have the same.
    QuadRun run{};
    std::vector<double> feet{};  ///< For each quad, if they are sorted by those.
    /// For each of so many equal bands, top first: the first quad that reaches down to the band,
    /// and the one after the last that starts in it or above it.
    static constexpr Coord bands = 32;
    std::array<std::uint32_t, bands> firsts{};
    std::array<std::uint32_t, bands> ends{};
    std::vector<TrackId> tracks{};  ///< Those that it holds, each once. The moving ones come first.
    std::size_t moving_count = 0;

    Rect seen{};  ///< Around the parts of `area` that views have shown.
    bool is_stale = true;
    std::uint64_t triggered = 0;   ///< A hash of the cells that showed a triggered clip.
    std::uint64_t generation = 0;  ///< That of the pages, when its still tracks were last shown.
    std::uint64_t epoch = 0;       ///< That of the table, when its moving ones were.
    std::uint64_t last_shown = 0;  ///< The number of the frame.
    std::size_t page_bytes = 0;    ///< What it has added to the pages.

    /// The band of a row of its own pixels, or the nearest one.
    [[nodiscard]] std::size_t band_of(Coord y) const noexcept {
        return static_cast<std::size_t>(std::clamp<Coord>(y, 0, area.height - 1) * bands /
                                        area.height);
    }
    [[nodiscard]] std::size_t bytes() const noexcept {
        return sizeof(Chunk) + 4 * sizeof(GpuVertex) * run.capacity + page_bytes;
    }
};

/// Makes chunks, and keeps them up to date. It reuses its buffers.
class ChunkBuilder {
public:
    /// All three must outlive it.
    ChunkBuilder(const SceneState& scene, FrameTable& table, VertexBuffers& buffers)
        : scene_(&scene), table_(&table), buffers_(&buffers) {}

    /// Makes a chunk and its tracks right for this frame. The table's overlay must be up to date
    /// for the cells near it.
    void update(Chunk& chunk, std::span<const ChunkLayer> layers, bool sorts);
    /// Gives back a chunk's buffer and its tracks.
    void release(Chunk& chunk);

private:
    /// What one build has found out about a bound tile.
    struct Known {
        std::uint64_t build = 0;
        Rect area{};
        std::optional<TrackId> track{};  ///< Set if all its cells have this one track.
    };

    [[nodiscard]] std::uint64_t hash_triggered(const Chunk& chunk,
                                               std::span<const ChunkLayer> layers) const;
    void build(Chunk& chunk, std::span<const ChunkLayer> layers, bool sorts);
    /// As add() for each cell in `area` of a layer that is_plain_grid(), and has no triggers.
    void add_plain_grid(std::size_t layer, const Rect& area);
    /// Adds the quads of a placement, which lies `at` that point of a chunk of this size.
    void add(const Placement& placement, Point at, Size size, bool is_triggered);
    /// `area` is what the track shows, in the chunk.
    void add_quad(const Rect& area, Size size, TrackId track);
    /// Holds the tracks of `quads_` in place of the chunk's earlier ones.
    void hold_tracks(Chunk& chunk);

    const SceneState* scene_;
    FrameTable* table_;
    VertexBuffers* buffers_;
    PlacementFinder finder_{*scene_};
    FootSorter sorter_;
    std::uint64_t build_ = 0;
    std::vector<Known> known_;            // By bound id.
    std::vector<std::uint64_t> held_in_;  // By track, the last build that held it.
    std::vector<ChunkQuad> quads_;
    std::vector<Standing> standing_;
};

}  // namespace tilereel
