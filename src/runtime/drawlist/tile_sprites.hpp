#pragma once

#include <string>
#include <vector>

#include "runtime/anim/binder.hpp"
#include "runtime/anim/playback_state.hpp"
#include "runtime/drawlist/sprite_bank.hpp"
#include "runtime/scene/bound_grid.hpp"

namespace tilereel {

/// A distinct painted tile of one layer: what it plays, and how it is laid on the screen.
struct BoundTile {
    std::optional<Cell> cell{};  ///< Unset for a picture or a track that no clip can change.
    std::string layer{};
    StyleId style = 0;
    bool quiet = false;  ///< Its layer is hidden, so its faults give no warnings.
    Track track{};
    std::vector<SpriteRef> frames{};  ///< Empty for a very long track.
    double foot = 0;                  ///< In a cell: how far below the cell's top it stands.
};

/// All bound tiles, and the sprite that each shows in the frame being drawn. A bound tile is
/// evaluated when a frame first meets it, so cost follows the view.
class BoundTiles {
public:
    struct Slot {
        std::uint32_t valid_until = 0;  ///< A frame number.
        SpriteRef sprite{};
    };

    /// `catalog` must outlive it.
    BoundTiles(const TileCatalog& catalog, const Layout& layout, Purpose purpose);

    [[nodiscard]] SpriteBank& bank() noexcept { return bank_; }
    [[nodiscard]] const SpriteBank& bank() const noexcept { return bank_; }
    [[nodiscard]] const BoundTile& get(BoundId id) const noexcept { return tiles_[id]; }
    /// As get(), but a stand-in gives the tile that it replaces.
    [[nodiscard]] const BoundTile& painted(BoundId id) const noexcept {
        return tiles_[id < tiles_.size() ? id : replaced_[id - tiles_.size()]];
    }
    [[nodiscard]] std::size_t size() const noexcept { return tiles_.size(); }

    BoundId add(BoundTile bound, Binder& binder);
    BoundId add_picture(const TilePicture& picture, StyleId style);
    BoundId add_track(const Track& track, const std::string& layer, StyleId style);
    /// Its id is given to the next one that is added.
    void remove(BoundId id);
    void set_foot(BoundId id, double foot) noexcept { tiles_[id].foot = foot; }
    void rebind(Binder& binder);
    [[nodiscard]] SpriteRef sprite_of(BoundId id, std::int64_t frame);

    /// Starts a frame. `playback` may be null.
    void begin(double time, const PlaybackState* playback);
    [[nodiscard]] std::uint32_t frame_number() const noexcept { return frame_number_; }
    /// By bound tile. A slot that is not valid in this frame needs evaluate().
    [[nodiscard]] const Slot* slots() const noexcept { return slots_.data(); }
    [[nodiscard]] SpriteRef evaluate(BoundId id, Point cell);
    [[nodiscard]] SpriteRef sprite_at(BoundId id, Point cell) {
        return slots_[id].valid_until >= frame_number_ ? slots_[id].sprite : evaluate(id, cell);
    }
    /// An id that shows `tile` in the style of bound tile `like`, until the next begin() or add().
    [[nodiscard]] BoundId add_stand_in(BoundId like, TileRef tile);

    /// Of this frame so far: the moving bound tiles met, and the times for which none of them
    /// changes.
    [[nodiscard]] const std::vector<BoundId>& moving() const noexcept { return moving_; }
    [[nodiscard]] Interval& unchanged() noexcept { return unchanged_; }

private:
    struct Evaluation {
        std::uint32_t frame_number = 0;
        ClockReading clock{};
        std::vector<Slot> by_first_frame{};  ///< Where cells differ by a rotation.
    };

    struct StandIn {
        TileRef tile{};
        StyleId style = 0;
        SpriteRef sprite{};
    };

    void bind(BoundId id, Binder& binder);
    void set_track(BoundId id, const Track& track);

    const TileCatalog* catalog_;
    SpriteBank bank_;
    std::vector<BoundTile> tiles_;
    std::vector<BoundId> removed_;
    std::vector<Evaluation> evaluations_;
    std::vector<Slot> slots_;               // Stand-ins follow the bound tiles.
    std::vector<BoundId> replaced_;         // By stand-in.
    std::array<StandIn, 128> stand_ins_{};  // Recent ones, by hash.

    std::uint32_t frame_number_ = 0;
    double time_ = 0;
    const PlaybackState* playback_ = nullptr;
    std::vector<BoundId> moving_;
    Interval unchanged_;
};

}  // namespace tilereel
