#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "runtime/anim/clock.hpp"
#include "tilereel/playback.hpp"

namespace tilereel {

/// What lies behind a Playback.
struct PlaybackState {
    struct Setting {
        double speed = 1;
        bool paused = false;
        [[nodiscard]] double rate() const noexcept { return paused ? 0 : speed; }
    };
    /// The layers, or the clips, that have a setting. Index 0 stands for all the others.
    struct Controlled {
        std::map<std::string, std::size_t, std::less<>> indexes;
        std::vector<Setting> settings{1};
        [[nodiscard]] std::size_t index_of(std::string_view name) const noexcept;
    };
    struct Triggered {
        TriggerId id = 0;
        Trigger trigger{};
        std::size_t route = 0;  ///< Index into `routes`.
        double replaced_at = forever;
    };
    /// A layer, a clip and a next clip. Triggers share it, so that names are looked up once.
    using Route = std::array<std::string, 3>;

    Setting everything;
    Controlled layers;
    Controlled clips;
    std::vector<std::vector<Clock>> clocks{1, std::vector<Clock>(1)};  ///< By layer, then clip.
    double last_change = -forever;

    std::vector<Triggered> triggers;  ///< By start, then by id.
    std::vector<Route> routes;
    TriggerId last_id = 0;
    /// No two states that differ share it, even in different Playbacks.
    std::uint64_t revision = 0;

    [[nodiscard]] static const PlaybackState& of(const Playback& playback) noexcept {
        return *playback.state_;
    }
    [[nodiscard]] const Clock& clock(std::string_view layer, std::string_view clip) const noexcept {
        return clocks[layers.index_of(layer)][clips.index_of(clip)];
    }
};

}  // namespace tilereel
