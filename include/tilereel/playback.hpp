#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "tilereel/geometry.hpp"

namespace tilereel {

/// What a change of playback applies to: the cells of one layer, the cells that play one clip,
/// or, with neither, everything. Giving both throws std::invalid_argument.
struct PlaybackScope {
    std::string layer{};
    std::string clip{};
};

/// What cells show once a triggered clip has played.
enum class AfterClip : std::uint8_t {
    hold,     ///< Its last frame.
    restore,  ///< Whatever is painted there, with its own animation.
};

/// A clip that plays once, from its first frame, in place of what is painted.
struct Trigger {
    std::string layer{};
    Rect cells{};  ///< Empty cells stay empty.
    std::string clip{};
    Milliseconds start{0};
    AfterClip after = AfterClip::hold;
    /// If not empty, this clip follows instead, from its first frame, and loops if it is a loop.
    std::string next_clip{};
};

using TriggerId = std::uint64_t;

struct EndedClip {
    TriggerId id = 0;
    Trigger trigger{};
    Milliseconds time{0};
};

/// Pauses, speeds and triggered clips. The game owns it and passes it in RenderOptions.
///
/// It records when each change was made, so a picture still depends on its time alone and not on
/// the steps that led there. `now` is the game's clock; one that is earlier than that of a
/// previous change counts as equal to it. Times and speeds that are not finite throw
/// std::invalid_argument.
class Playback {
public:
    Playback();
    Playback(const Playback& other);
    Playback& operator=(const Playback& other);
    ~Playback();

    void pause(Milliseconds now, const PlaybackScope& scope = {});
    void resume(Milliseconds now, const PlaybackScope& scope = {});
    /// 1 is normal, and negative plays backwards. The speeds of everything, of a layer and of a
    /// clip multiply. Nothing jumps.
    void set_speed(Milliseconds now, double speed, const PlaybackScope& scope = {});
    /// Moves animations to `position`. Triggered clips are not moved.
    void seek(Milliseconds now, Milliseconds position, const PlaybackScope& scope = {});
    /// Where animations stand at `now`.
    [[nodiscard]] Milliseconds position(Milliseconds now, const PlaybackScope& scope = {}) const;

    /// Where triggers overlap, the one that started last shows. One on the very same cells
    /// replaces the earlier, which then never ends if it has not yet.
    TriggerId trigger(const Trigger& trigger);
    /// As if it had never been triggered. False if there is no such trigger.
    bool cancel(TriggerId id);
    /// Frees the changes and triggers that matter only before `time`. A clip is known to have ended
    /// only once a renderer has been given this playback. If the game asks for ended clips, those
    /// that it has not yet asked about stay until the next call.
    void forget_before(Milliseconds time);

private:
    friend struct PlaybackState;
    std::unique_ptr<struct PlaybackState> state_;
};

}  // namespace tilereel
