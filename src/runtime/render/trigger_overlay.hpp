#pragma once

#include <vector>

#include "runtime/render/scene.hpp"

namespace tilereel {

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
                                       const PlaybackState::Route& names);
    /// The tile that a trigger shows; unset if it shows what is painted.
    [[nodiscard]] static std::optional<TileRef> tile_at(const Trigger& trigger, const Route& route,
                                                        double time, Interval& unchanged);
    friend std::vector<EndedClip> find_ended_clips(const Scene&, const PlaybackState&, double,
                                                   double);

    std::vector<Route> routes_;
    std::vector<std::pair<BoundId*, BoundId>> replaced_;
};

[[nodiscard]] std::vector<EndedClip> find_ended_clips(const Scene& scene,
                                                      const PlaybackState& playback, double from,
                                                      double to);

}  // namespace tilereel
