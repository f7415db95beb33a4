#pragma once

#include <deque>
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

    /// One change, described so that a renderer can tell what it must work out again.
    struct Change {
        std::uint64_t revision_before = 0;
        Rect cells{};                 ///< The cells of a trigger that was added or cancelled.
        double retimed_at = forever;  ///< The time from which some clocks run differently.
    };

    Setting everything;
    Controlled layers;
    Controlled clips;
    std::vector<std::vector<Clock>> clocks{1, std::vector<Clock>(1)};  ///< By layer, then clip.
    double last_change = -forever;

    TriggerSet triggers;
    double last_forgotten = -forever;  ///< The time given to the last forget_before().
    double forgotten = -forever;       ///< What mattered only before this time has been freed.
    /// No two states that differ share it, even in different Playbacks.
    std::uint64_t revision = 0;
    std::deque<Change> latest_changes;  ///< The last few hundred, oldest first.

    [[nodiscard]] static const PlaybackState& of(const Playback& playback) noexcept {
        return *playback.state_;
    }
    [[nodiscard]] static const PlaybackState* of(const Playback* playback) noexcept {
        return playback != nullptr ? playback->state_.get() : nullptr;
    }
    /// Gives it a revision of its own after changes that `latest_changes` cannot describe.
    void renew_revision();
    [[nodiscard]] const Clock& clock(std::string_view layer, std::string_view clip) const noexcept {
        return clocks[layers.index_of(layer)][clips.index_of(clip)];
    }
};

}  // namespace tilereel
