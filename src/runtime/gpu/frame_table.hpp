#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "runtime/drawlist/trigger_overlay.hpp"
#include "runtime/gpu/pages.hpp"
#include "tilereel/gpu.hpp"

namespace tilereel {

/// The number of a texel of the frame table, counted row by row.
using TrackId = std::uint32_t;

/// The frame table of a GpuScene, and its pages. A *track* here is one rectangle of what a bound
/// tile shows in one phase, or of what a triggered clip shows on one cell.
class FrameTable {
public:
    static constexpr TrackId columns = 256;

    /// `scene` must outlive it.
    FrameTable(const SceneState& scene, Coord page_side)
        : scene_(&scene), sprites_(scene, SpriteUse::measuring), pages_(page_side) {}
    FrameTable(const FrameTable&) = delete;
    FrameTable& operator=(const FrameTable&) = delete;
    ~FrameTable() = default;

    [[nodiscard]] TriggerOverlay& overlay() noexcept { return overlay_; }
    [[nodiscard]] const Pages& pages() const noexcept { return pages_; }
    /// The bytes that are in use on the pages.
    [[nodiscard]] std::size_t page_bytes() const noexcept { return page_bytes_; }
    /// Grows when the pages are begun anew. Still tracks then need show() again.
    [[nodiscard]] std::uint64_t generation() const noexcept { return generation_; }

    /// Grows when a track that has had show() since it last grew may need that again.
    [[nodiscard]] std::uint64_t epoch() const noexcept { return epoch_; }

    /// Starts a frame. It begins the pages anew if most of what they hold is no longer in use.
    void begin(double time, const PlaybackState* playback);
    /// The pixels that any frame of a bound tile shows, from its position.
    [[nodiscard]] Rect shown_area(BoundId bound);
    /// The track of `area` of a tile at a cell. It lasts until it is released as often as held.
    [[nodiscard]] TrackId find(BoundId bound, Point cell, const Rect& area, bool is_triggered);
    void hold(TrackId id) noexcept { ++tracks_[id].holders; }
    void release(TrackId id);
    /// Whether a track needs show() in each frame.
    [[nodiscard]] bool moves(TrackId id) const noexcept { return row_moves_[id / columns] != 0; }

    /// Brings a track's texel up to date. The overlay must be, for a triggered one.
    void show(TrackId id) {
        const Entry& track = tracks_[id];
        if (!track.valid.contains(time_) || track.playback_revision != playback_revision_) {
            evaluate(id);
        }
        epoch_valid_.narrow(track.valid);
    }
    /// The page of what a track shows now. Unset if it shows nothing.
    [[nodiscard]] std::optional<std::size_t> page_of(TrackId id) const noexcept {
        return texels_[id].a != 0 ? std::optional<std::size_t>(tracks_[id].page) : std::nullopt;
    }
    [[nodiscard]] std::size_t layer_of(TrackId id) const noexcept {
        return scene_->bound_tiles[tracks_[id].bound].layer;
    }

    /// Adds what was written to the table and the pages since the last call.
    void take_changes(std::vector<GpuTextureChange>& changes);

private:
    using Key = std::array<Coord, 6>;
    struct Hash {
        std::size_t operator()(const Key& key) const noexcept;
    };
    struct Entry {
        Interval valid{0, 0};
        std::uint64_t playback_revision = 0;
        std::size_t page = 0;
        std::size_t holders = 0;
        BoundId bound = 0;
        bool is_triggered = false;
        bool is_new = true;  ///< Its frames have not been put on these pages.
        SpriteId sprite = 0;
        Point cell{};
        Rect area{};
        Key key{};
    };

    void evaluate(TrackId id);
    /// The index in `places_` of `area` of a sprite, which is put on a page if it is on none.
    std::uint32_t place(SpriteId sprite, const Rect& area);
    /// The frames that are put on the pages before they show, so that playing uploads none.
    [[nodiscard]] std::span<const SpriteRef> early_frames(const Entry& track) const noexcept;
    [[nodiscard]] std::size_t live_page_bytes();

    const SceneState* scene_;
    TileSprites sprites_;
    TriggerOverlay overlay_{*scene_, sprites_};
    double time_ = 0;
    std::uint64_t playback_revision_ = 0;
    std::uint64_t epoch_ = 1;
    Interval epoch_valid_;

    std::vector<Entry> tracks_;
    std::unordered_map<Key, std::uint32_t, Hash> track_ids_;
    // Still tracks and moving ones have rows of their own, so that a frame changes few rows.
    std::array<std::vector<TrackId>, 2> free_ids_;
    std::vector<std::uint8_t> row_moves_;
    std::vector<Color> texels_;
    std::vector<std::uint8_t> is_row_changed_;

    Pages pages_;
    std::vector<ShelfPacker::Place> places_;
    std::unordered_map<Key, std::uint32_t, Hash> place_ids_;
    std::size_t page_bytes_ = 0;
    std::size_t pages_when_measured_ = 1;
    std::size_t released_bytes_ = 0;  // Since the pages were last measured.
    std::uint64_t generation_ = 1;
    std::uint64_t sweeps_ = 0;
    std::vector<std::vector<Color>> uploads_;  // The pixels of the pages' latest changes.
};

}  // namespace tilereel
