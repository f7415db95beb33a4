#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/anim/playback_state.hpp"
#include "runtime/drawlist/sprite_bank.hpp"
#include "runtime/scene/scene_state.hpp"

namespace tilereel {

/// The sprites of a scene's bound tiles, and the one that each tile shows in the frame being drawn.
/// A tile is evaluated when a frame first meets it, so the cost follows the view.
class TileSprites {
public:
    struct Slot {
        std::uint32_t valid_until = 0;  ///< The number of the last frame for which it holds.
        SpriteRef sprite{};
    };
    /// A sprite, and the times for which it stays.
    struct Timed {
        SpriteRef sprite{};
        Interval during{};
    };

    /// `scene` must outlive it.
    TileSprites(const SceneState& scene, SpriteUse use);

    [[nodiscard]] SpriteBank& bank() noexcept { return bank_; }
    [[nodiscard]] const SpriteBank& bank() const noexcept { return bank_; }
    /// The sprites of all the frames of a bound tile. Empty for a very long track.
    [[nodiscard]] std::span<const SpriteRef> frames(BoundId id) const noexcept {
        return entries_[id].frames;
    }
    /// The sprite of one frame of a bound tile's track.
    [[nodiscard]] SpriteRef sprite_of(BoundId id, std::int64_t frame);
    /// The sprite of any tile, laid on the screen as the bound tile `id` is. A tile of tileset -1
    /// means the painted one.
    [[nodiscard]] SpriteRef sprite_like(BoundId id, TileRef tile);

    /// Starts a frame, and takes in the scene's changes since the last. `playback` may be null.
    void begin(double time, const PlaybackState* playback);
    [[nodiscard]] std::uint32_t frame_number() const noexcept { return frame_number_; }
    /// One for each bound tile. A slot that is not valid in this frame needs evaluate().
    [[nodiscard]] const Slot* slots() const noexcept { return slots_.data(); }
    [[nodiscard]] SpriteRef evaluate(BoundId id, Point cell);
    /// What a tile shows at a cell in this frame. Unlike evaluate(), it leaves the slots alone.
    [[nodiscard]] Timed timed(BoundId id, Point cell);
    [[nodiscard]] SpriteRef sprite_at(BoundId id, Point cell) {
        return slots_[id].valid_until >= frame_number_ ? slots_[id].sprite : evaluate(id, cell);
    }

    /// The animated bound tiles that this frame has met so far.
    [[nodiscard]] const std::vector<BoundId>& moving() const noexcept { return moving_; }
    /// The times for which nothing that this frame has met changes.
    [[nodiscard]] Interval& unchanged() noexcept { return unchanged_; }

private:
    struct Entry {
        std::vector<SpriteRef> frames{};  ///< Empty for a very long track.
        std::uint32_t frame_number = 0;   ///< The frame in which `clock` was read.
        ClockReading clock{};
        std::vector<Slot> by_first_frame{};  ///< Used where cells start on different frames.
    };
    struct Recent {
        TileRef tile{};
        StyleId style = 0;
        SpriteRef sprite{};
    };

    void follow_scene();
    void prepare(BoundId id);
    /// The clock of an animated tile in this frame.
    const ClockReading& clock_of(BoundId id);
    [[nodiscard]] Timed timed(BoundId id, const ClockReading& clock, Phase phase);

    const SceneState* scene_;
    SpriteBank bank_;
    std::uint64_t revision_ = 0;  // Of the scene's bound tiles, when they were last followed.
    std::vector<Entry> entries_;
    std::vector<Slot> slots_;
    std::array<Recent, 128> recent_{};  // The answers of sprite_like(), by hash.

    std::uint32_t frame_number_ = 0;
    double time_ = 0;
    const PlaybackState* playback_ = nullptr;
    std::vector<BoundId> moving_;
    Interval unchanged_;
};

}  // namespace tilereel
