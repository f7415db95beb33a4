#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "runtime/drawlist/tile_sprites.hpp"
#include "runtime/scene/triggered_clips.hpp"

namespace tilereel {

/// The sprites that triggered clips put on the cells in view, in place of what is painted.
///
/// Each cell keeps the stage of the trigger that shows on it, with the times for which that holds.
/// The triggers are searched again only when the time leaves those, or the playback changes there.
/// So a clip that has ended costs nothing.
class TriggerOverlay {
public:
    template <typename Value>
    using ByCell = std::array<std::array<Value, BoundGrid::columns>, BoundGrid::rows>;
    /// One bit for each cell of a chunk, row by row.
    using Masks = std::array<std::uint64_t, BoundGrid::rows>;

    /// The overlay of one chunk of a BoundGrid.
    struct Chunk {
        Masks covered{};  ///< The cells that show a triggered clip.
        ByCell<SpriteRef> sprites{};

        Masks known{};    ///< The cells that have been worked out.
        Masks playing{};  ///< The cells whose clip is still playing.
        ByCell<TriggerStage> stages{};
        ByCell<Interval> valid{};
        Interval all_valid{};           ///< The times for which all the known cells hold.
        bool depends_on_tiles = false;  ///< Whether a stage was worked out for a tile's own clip.
        std::uint64_t scene_revision = 0;
        std::uint64_t last_update = 0;
    };

    /// Both must outlive it.
    TriggerOverlay(const SceneState& scene, TileSprites& sprites)
        : scene_(&scene), sprites_(&sprites), layers_(scene.layers.size()) {}

    /// Starts a frame. `playback` may be null.
    void begin(double time, const PlaybackState* playback);
    /// Whether update() has anything to do for a layer.
    [[nodiscard]] bool has_triggers(std::size_t layer) const;
    /// Brings some cells of a layer up to date, and narrows TileSprites::unchanged() by them.
    void update(std::size_t layer, const Rect& cells);
    /// Null if no triggered clip shows in that chunk. It is right for the cells of update() only.
    [[nodiscard]] const Chunk* chunk(std::size_t layer, Point key) const noexcept {
        const Layer& own = layers_[layer];
        const auto found = own.is_active ? own.chunks.find(key) : own.chunks.end();
        return found == own.chunks.end() ? nullptr : &found->second;
    }
    /// The sprite of the triggered clip that shows on a cell, or null.
    [[nodiscard]] const SpriteRef* sprite_on(std::size_t layer, Point cell) const noexcept {
        const Chunk* const found = chunk(layer, BoundGrid::chunk_of(cell));
        return found != nullptr && (found->covered[cell.y & 3] >> (cell.x & 63) & 1U) != 0
                   ? &found->sprites[cell.y & 3][cell.x & 63]
                   : nullptr;
    }
    [[nodiscard]] bool is_active(std::size_t layer) const noexcept {
        return layers_[layer].is_active;
    }

private:
    struct Layer {
        std::unordered_map<Point, Chunk, PointHash> chunks;
        std::size_t most_in_view = 0;
        bool is_active = false;  ///< Whether this frame has any chunk in view.
    };

    /// Forgets what the playback's changes since the last frame may have made wrong.
    void follow(const PlaybackState& playback);
    /// Forgets the cells on which an edit has ended a trigger since the last frame.
    void follow_edits();
    void forget_all();
    void forget(const PlaybackState::Change& change);
    /// `in_view` lies within the chunk, whose first cell is `first`.
    void update_chunk(std::size_t layer, Chunk& chunk, Point first, const Rect& in_view,
                      const BoundGrid::Chunk& painted);
    /// Sets the sprites of those `cells` that are covered and painted.
    void set_sprites(Chunk& chunk, const Masks& cells, const BoundGrid::Chunk& painted);
    [[nodiscard]] const ResolvedRoute& route(std::size_t index);
    /// Works out the cells of `area` that are not known.
    void resolve(std::size_t layer, Chunk& chunk, Point first, const Rect& area);

    const SceneState* scene_;
    TileSprites* sprites_;
    std::vector<Layer> layers_;
    std::uint64_t playback_revision_ = 0;
    std::uint64_t clips_revision_ = 0;
    std::uint64_t ended_count_ = 0;  // That of the scene's LatestEnded.
    std::uint64_t update_count_ = 0;

    double time_ = 0;
    const PlaybackState* playback_ = nullptr;
    std::vector<ResolvedRoute> routes_;  // Each has no clock until this frame needs it.
    std::vector<const Triggered*> found_;
};

}  // namespace tilereel
