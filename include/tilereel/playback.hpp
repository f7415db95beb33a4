#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "tilereel/geometry.hpp"
#include "tilereel/value.hpp"

namespace tilereel {

/// The animations to which a pause, a speed or a seek applies: those of one layer, those that play
/// one clip or, if both names are empty, all. Giving both throws std::invalid_argument.
struct PlaybackScope {
    std::string layer{};
    std::string clip{};
};

/// What cells show once a triggered clip has played.
enum class AfterClip : std::uint8_t {
    hold,     ///< The clip's last frame.
    restore,  ///< Whatever is painted there, with its own animation.
};

/// A clip that plays once, from its first frame, in place of what is painted on some cells.
struct Trigger {
    std::string layer{};    ///< The name of a tile layer.
    Rect cells{};           ///< The cells, in columns and rows. Empty cells stay empty.
    std::string clip{};     ///< The name of the clip.
    Milliseconds start{0};  ///< When it starts, on the game's clock.
    AfterClip after = AfterClip::hold;
    /// If not empty, this clip plays next, from its first frame, and `after` has no effect. It
    /// loops if it is a looping clip.
    std::string next_clip{};
};

/// Names a trigger within one Playback and its copies.
using TriggerId = std::uint64_t;

/// A triggered clip that has played to its end. See Scene::ended_clips().
struct EndedClip {
    TriggerId id = 0;
    Trigger trigger{};     ///< The trigger as it was given.
    Milliseconds time{0};  ///< When the clip ended, on the game's clock.
};

/// An entry of Playback::triggers().
struct ListedTrigger {
    TriggerId id = 0;
    Trigger trigger{};
};

/// An entry of Playback::settings().
struct PlaybackSetting {
    PlaybackScope scope{};
    double speed = 1;
    bool paused = false;
};

/// A game's pauses, speeds and triggered clips. The game owns it, and passes it along when it draws
/// a scene or asks one a question. Neither of those changes it.
///
/// It records when each change was made, so a picture still depends on its time alone, and not on
/// the frames before it. `now` is the game's clock. A `now` that is earlier than that of a previous
/// change counts as equal to it. Times and speeds that are not finite throw std::invalid_argument.
class Playback {
public:
    Playback();
    Playback(const Playback& other);
    Playback& operator=(const Playback& other);
    ~Playback();

    /// Stops animations at `now`, and lets them go on from where they stopped.
    void pause(Milliseconds now, const PlaybackScope& scope = {});
    void resume(Milliseconds now, const PlaybackScope& scope = {});
    /// Changes the speed from `now` on, without a jump. 1 is normal, and a negative speed plays
    /// backwards. The speeds of everything, of a layer and of a clip multiply.
    void set_speed(Milliseconds now, double speed, const PlaybackScope& scope = {});
    /// Makes animations jump to `position` on their own clock. Triggered clips do not jump.
    void seek(Milliseconds now, Milliseconds position, const PlaybackScope& scope = {});
    /// The time on the animations' own clock at `now`.
    [[nodiscard]] Milliseconds position(Milliseconds now, const PlaybackScope& scope = {}) const;

    /// Plays a clip on some cells. Where triggers overlap, the one that started last shows. A
    /// trigger on the very same cells replaces the earlier one, which never ends if it has not yet.
    TriggerId trigger(const Trigger& trigger);
    /// Removes a trigger, as if it had never been made. False if there is no such trigger.
    bool cancel(TriggerId id);
    /// Frees the changes and the triggers that matter only before `time`. Pictures from `time` on
    /// stay the same. What ended since the previous call is freed by the next, so that a game may
    /// still ask for those ended clips.
    void forget_before(Milliseconds time);

    /// The triggers that have been neither cancelled nor freed, oldest first.
    [[nodiscard]] std::vector<ListedTrigger> triggers() const;
    /// Each scope that is paused, or whose speed is not 1, after the latest change.
    [[nodiscard]] std::vector<PlaybackSetting> settings() const;
    /// All that it holds, as JSON data for a saved game. Its times are on the game's clock, so save
    /// that too. This and from_data() need tilereel::io.
    [[nodiscard]] Value to_data() const;
    /// The Playback that gave `data`. Throws Error, with the place and the cause, for other data.
    [[nodiscard]] static Playback from_data(const Value& data);

private:
    friend struct PlaybackState;
    std::unique_ptr<struct PlaybackState> state_;
};

}  // namespace tilereel
