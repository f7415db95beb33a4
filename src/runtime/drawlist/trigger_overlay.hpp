#pragma once

#include <vector>

#include "runtime/scene/scene_state.hpp"

namespace tilereel {

struct TriggeredFrame {
    const Sequence* clip = nullptr;
    std::int64_t index = 0;
    [[nodiscard]] TileRef tile() const noexcept { return clip->frames[index]; }
};

/// Puts triggered clips in place of the cells that they cover, for the length of one frame.
class TriggerOverlay {
public:
    /// `visible` holds, for each layer, the cells that matter; an empty range skips the layer.
    void apply(Scene& scene, const PlaybackState& playback, double time,
               const std::vector<Rect>& visible);
    /// Puts the painted cells back.
    void lift() noexcept;

private:
    struct Route {
        std::size_t layer = 0;  // Past the end if there is no such layer.
        const Sequence* clip = nullptr;
        const Sequence* next = nullptr;
        const Clock* clock = nullptr;
        const Clock* next_clock = nullptr;
    };

    [[nodiscard]] static Route resolve(const Scene& scene, const PlaybackState& playback,
                                       const TriggerRoute& names);
    /// What a trigger that has started shows, if its route has a clip. Unset for what is painted.
    [[nodiscard]] static std::optional<TriggeredFrame> frame_at(const Triggered& triggered,
                                                                const Route& route, double time,
                                                                Interval& unchanged);
    /// Replaces `found` with the triggers that may show on `cells` at `time`, the latest first
    /// wherever they overlap.
    static void find(const PlaybackState& playback, const std::string& layer, const Rect& cells,
                     double time, Interval& unchanged, std::vector<const Triggered*>& found);
    friend std::optional<TriggeredFrame> find_triggered_frame(const Scene&, const PlaybackState&,
                                                              std::size_t, Point, double);
    friend std::vector<EndedClip> find_ended_clips(const Scene&, const PlaybackState&, double,
                                                   double);

    std::vector<Route> routes_;
    std::vector<const Triggered*> found_;
    std::vector<std::pair<BoundId*, BoundId>> replaced_;
};

/// Unset if the cell shows what is painted.
[[nodiscard]] std::optional<TriggeredFrame> find_triggered_frame(const Scene& scene,
                                                                 const PlaybackState& playback,
                                                                 std::size_t layer, Point cell,
                                                                 double time);
[[nodiscard]] std::vector<EndedClip> find_ended_clips(const Scene& scene,
                                                      const PlaybackState& playback, double from,
                                                      double to);

}  // namespace tilereel
