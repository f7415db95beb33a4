#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/anim/timeline.hpp"
#include "runtime/model/map_queries.hpp"

namespace tilereel {

/// An animation, from whichever source. Every cell that plays it shares it.
struct Sequence {
    Timeline timeline;
    /// The tiles in playing order, or none for stride animation. See shown_on() for tileset -1.
    std::vector<TileRef> frames{};
    ClipMode mode = ClipMode::in_step;
    std::string clip{};     ///< The name of the clip, or of the Tiled animation if it has one.
    TileId stride = 0;      ///< Stride animation: the step from frame to frame.
    TileId tile_count = 0;  ///< Stride animation: the tiles that have a picture.
    /// If not empty, tiles are counted on the sheet as if it were cut into pieces of this size.
    Size frame_size{};
};

/// How one cell's playing differs from the sequence itself.
struct Phase {
    std::int64_t first_frame = 0;
    double offset = 0;  ///< Whole milliseconds added to the clock.
    friend auto operator<=>(const Phase&, const Phase&) = default;
};

/// What a painted tile shows over time.
struct Track {
    TileRef base{};
    std::shared_ptr<const Sequence> sequence{};  ///< Null if it stands still.
    AnimationRule rule = AnimationRule::still;
    std::optional<double>
        offset{};  ///< The cell's own time offset, which replaces the clip's mode.

    [[nodiscard]] std::int64_t size() const noexcept {
        return sequence ? sequence->timeline.size() : 1;
    }
    /// The tile of a frame; the base wherever the frame has no picture.
    [[nodiscard]] TileRef tile(std::int64_t frame) const noexcept;
    /// The picture of one of its tiles.
    [[nodiscard]] TilePicture picture(TileRef shown, const TileCatalog& catalog) const noexcept;
    [[nodiscard]] bool varies_by_cell() const noexcept {
        return sequence && !offset && sequence->mode != ClipMode::in_step;
    }
    [[nodiscard]] Phase phase_at(Point cell) const noexcept;
    /// The frame at `time`, whose fraction of a millisecond is dropped.
    [[nodiscard]] FrameSpan at(double time, Phase phase) const noexcept;
};

/// The times which, once their fraction is dropped, surely lie in `exact`. `whole` is one of them.
[[nodiscard]] Interval before_truncation(const Interval& exact, double whole) noexcept;

}  // namespace tilereel
