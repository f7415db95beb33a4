#pragma once

#include <cstdint>
#include <vector>

#include "runtime/anim/playback_state.hpp"
#include "runtime/scene/placement_finder.hpp"

// What a playback's triggers do on a scene.
namespace tilereel {

/// A TriggerRoute whose names have been looked up in a scene and a playback.
struct ResolvedRoute {
    ResolvedRoute() = default;
    ResolvedRoute(const SceneState& scene, const PlaybackState& playback,
                  const TriggerRoute& names);

    /// Whether some tiles have clips of their own by its names. If so, ask on() for each cell.
    [[nodiscard]] bool varies_by_tile() const noexcept {
        return own_clips != nullptr || own_next != nullptr;
    }
    /// The route as it is on a cell that is painted with that tile.
    [[nodiscard]] ResolvedRoute on(TileRef painted) const noexcept;
    /// When a trigger's clip ends. Without a clip, that is at its start.
    [[nodiscard]] double end_of(const Triggered& triggered, const Clock& by) const noexcept;

    std::size_t layer = 0;           ///< Past the last if there is no such layer.
    const Sequence* clip = nullptr;  ///< Null if the layer or the clip does not exist.
    const Sequence* next = nullptr;
    const Clock* clock = nullptr;
    const Clock* next_clock = nullptr;
    const OwnClips* own_clips = nullptr;
    const OwnClips* own_next = nullptr;
};

/// The part of its course that a trigger is in.
struct TriggerStage {
    enum class Kind : std::uint8_t { unseen, first_clip, next_clip, held };

    double origin = 0;  ///< How far the clip's clock had travelled when the clip began.
    std::uint32_t route = 0;
    Kind kind = Kind::unseen;
    friend bool operator==(const TriggerStage&, const TriggerStage&) = default;
};

/// The stage at `time`. Narrows `during` to the times for which it lasts.
[[nodiscard]] TriggerStage stage_of(const Triggered& triggered, const ResolvedRoute& route,
                                    double time, Interval& during);

struct TriggeredFrame {
    const Sequence* clip = nullptr;
    std::int64_t index = 0;
};

/// The frame at `time` of a stage that is not unseen. Narrows `during` to when that frame shows.
[[nodiscard]] TriggeredFrame frame_of(const TriggerStage& stage, const ResolvedRoute& route,
                                      double time, Interval& during) noexcept;

/// What a cell or a tile object shows at one time.
struct ShownTile {
    TileRef tile{};
    std::int64_t frame = 0;
    const Sequence* triggered = nullptr;  ///< The clip that plays in place of its own animation.
};

/// `playback` may be null.
[[nodiscard]] ShownTile shown_tile(const SceneState& scene, const Placement& placement, double time,
                                   const PlaybackState* playback);
[[nodiscard]] std::vector<EndedClip> find_ended_clips(const SceneState& scene,
                                                      const PlaybackState& playback, double from,
                                                      double to);

}  // namespace tilereel
