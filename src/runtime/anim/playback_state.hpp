#pragma once

#include <map>
#include <string>
#include <vector>

#include "runtime/anim/clock.hpp"
#include "runtime/anim/trigger_set.hpp"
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

    Setting everything;
    Controlled layers;
    Controlled clips;
    std::vector<std::vector<Clock>> clocks{1, std::vector<Clock>(1)};  ///< By layer, then clip.
    double last_change = -forever;

    TriggerSet triggers;
    double last_forgotten = -forever;  ///< The time given to the last forget_before().
    HighestNoted reported;             ///< The time up to which ended clips were asked for.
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
