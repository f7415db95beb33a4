#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include "runtime/gpu/chunk.hpp"

namespace tilereel {

/// The chunks that a GpuScene holds of one scene. It makes those that come into view, follows the
/// scene's edits, and gives back those that have long been out of view.
///
/// A moving view meets a whole column of chunks at once, in every layer. So while it moves onto new
/// ground, each frame makes one of the chunks around it ahead of time.
class ChunkStore {
public:
    /// `buffers` must outlive it.
    ChunkStore(std::shared_ptr<const SceneState> scene, const GpuOptions& options,
               VertexBuffers& buffers);

    [[nodiscard]] const SceneState& scene() const noexcept { return *scene_; }
    [[nodiscard]] FrameTable& table() noexcept { return table_; }

    /// Starts a frame. `playback` may be null.
    void begin(double time, const PlaybackState* playback);
    /// The chunks of some layers that have quads and touch `view`, which is in the pixels of the
    /// first layer. They are right for this frame, and the list is valid until the next call.
    [[nodiscard]] std::span<const Chunk* const> chunks_in(std::span<const ChunkLayer> layers,
                                                          bool sorts, const Rect& view);
    /// Gives back each chunk that more than so many frames have not shown.
    void release_older_than(std::uint64_t frames);

private:
    /// The chunks of one layer, or of layers that are sorted together.
    struct Group {
        std::vector<ChunkLayer> layers{};
        bool sorts = false;
        std::unordered_map<Point, Chunk, PointHash> chunks{};
        std::optional<Rect> extent{};  ///< Around all that its layers show. An edit unsets it.
        /// The chunks of the latest two views, with their keys. The second serves a minimap.
        std::array<std::pair<Rect, std::vector<Chunk*>>, 2> seen{};
        Rect keys_ahead{};  ///< A range of keys, all of whose chunks have been made.

        void make_stale() noexcept;
    };

    [[nodiscard]] Group& group_of(std::span<const ChunkLayer> layers, bool sorts);
    /// The pixels of a layer that some of its cells may cover.
    [[nodiscard]] Rect area_of(std::size_t layer, const Rect& cells) const noexcept;
    /// The chunks with these keys, which are made if need be.
    [[nodiscard]] std::span<Chunk* const> chunks_at(Group& group, const Rect& keys) const;
    [[nodiscard]] Chunk& chunk_at(Group& group, Point key) const;
    /// Makes one of the chunks that touch `area` and that were never made, if there is any.
    void make_one_ahead(Group& group, const Rect& area);
    /// Makes these chunks right for this frame. They fill a rectangle, row by row.
    void update(const Group& group, std::span<Chunk* const> chunks);
    void follow_edits();
    void release_spares();

    std::shared_ptr<const SceneState> scene_;
    GpuOptions options_;
    Size chunk_size_;
    FrameTable table_{*scene_, options_.page_side};
    ChunkBuilder builder_;
    std::vector<std::vector<Group>> groups_;  // By their first layer.
    std::vector<const Chunk*> found_;
    std::uint64_t frame_ = 0;
    std::uint64_t frame_of_ahead_ = 0;  // The latest in which a chunk was made ahead.
    std::uint64_t edit_count_ = 0;      // That of the scene's LatestEdits.
    std::uint64_t rebindings_ = 0;      // That of its BoundTiles.
};

}  // namespace tilereel
