#include <algorithm>
#include <atomic>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "runtime/anim/clip_lengths.hpp"
#include "runtime/anim/playback_state.hpp"
#include "runtime/model/limits.hpp"

namespace tilereel {
namespace {

double finite(double value) {
    if (!std::isfinite(value)) {
        throw std::invalid_argument("times and speeds must be finite");
    }
    return value;
}

void mark_changed(PlaybackState& state, const Rect& cells = {}, double retimed_at = forever) {
    constexpr std::size_t most_changes = 512;
    static std::atomic<std::uint64_t> last_revision = 0;
    if (state.latest_changes.size() == most_changes) {
        state.latest_changes.pop_front();
    }
    state.latest_changes.push_back({state.revision, cells, retimed_at});
    state.revision = ++last_revision;
}

/// The scope's setting. A new layer or clip starts with the clocks of those that have none.
PlaybackState::Setting& setting_of(PlaybackState& state, const PlaybackScope& scope) {
    if (!scope.layer.empty() && !scope.clip.empty()) {
        throw std::invalid_argument("a playback scope is a layer or a clip, not both");
    }
    const bool is_layer = !scope.layer.empty();
    if (!is_layer && scope.clip.empty()) {
        return state.everything;
    }
    PlaybackState::Controlled& kind = is_layer ? state.layers : state.clips;
    const auto [entry, added] =
        kind.indexes.try_emplace(is_layer ? scope.layer : scope.clip, kind.settings.size());
    if (added) {
        kind.settings.emplace_back();
        if (is_layer) {
            state.clocks.push_back(state.clocks.front());
        } else {
            for (std::vector<Clock>& row : state.clocks) {
                row.push_back(row.front());
            }
        }
    }
    return kind.settings[entry->second];
}

/// Brings the clocks within `scope` into line with the settings.
void retime(PlaybackState& state, double now, const PlaybackScope& scope,
            std::optional<double> position = {}) {
    state.last_change = std::max(state.last_change, now);
    const std::size_t only_layer = state.layers.index_of(scope.layer);
    const std::size_t only_clip = state.clips.index_of(scope.clip);
    for (std::size_t layer = 0; layer < state.clocks.size(); ++layer) {
        for (std::size_t clip = 0; clip < state.clocks[layer].size(); ++clip) {
            if ((only_layer == 0 || only_layer == layer) && (only_clip == 0 || only_clip == clip)) {
                const double rate = state.everything.rate() * state.layers.settings[layer].rate() *
                                    state.clips.settings[clip].rate();
                state.clocks[layer][clip].change(state.last_change, rate, position);
            }
        }
    }
    mark_changed(state, {}, state.last_change);
}

/// Drops the triggers that show nothing from `time` on, and ends the others whose clip has played.
/// Returns each clock that the rest need from an earlier time, with that time.
std::map<const Clock*, double> retire_triggers(PlaybackState& state, double time) {
    TriggerSet& triggers = state.triggers;
    std::map<const Clock*, double> needed;
    for (const TriggerRoute& route : triggers.routes()) {
        const bool goes_on = !route.next_clip.empty();
        const Clock& clock = state.clock(route.layer, route.clip);
        const Clock& next_clock = goes_on ? state.clock(route.layer, route.next_clip) : clock;
        const double length = longest_clip_named(route.clip);
        for (auto next = route.recent.begin();
             next != route.recent.end() && (*next)->start < time;) {
            Triggered& each = **next++;
            triggers.erase_replaced_by(each);
            const double end = length < forever ? clock.time_after(each.start, length) : forever;
            if (each.replaced_at < time ||
                (end < time && !goes_on && each.after == AfterClip::restore)) {
                triggers.erase(each.id);
            } else if (end < time) {
                const Triggered::Past past{clock.between(each.start, end),
                                           next_clock.between(each.start, end)};
                triggers.end(each, end,
                             goes_on ? std::make_shared<Triggered::Past>(past) : nullptr);
            } else {
                for (const Clock* used : {&clock, &next_clock}) {
                    double& from = needed.try_emplace(used, each.start).first->second;
                    from = std::min(from, each.start);
                }
            }
        }
    }
    return needed;
}

}  // namespace

std::size_t PlaybackState::Controlled::index_of(std::string_view name) const noexcept {
    const auto found = indexes.find(name);
    return found == indexes.end() ? 0 : found->second;
}

void PlaybackState::renew_revision() {
    mark_changed(*this);
    latest_changes.clear();
}

Playback::Playback() : state_(std::make_unique<PlaybackState>()) {}
Playback::Playback(const Playback& other)
    : state_(std::make_unique<PlaybackState>(*other.state_)) {}
Playback::~Playback() = default;

Playback& Playback::operator=(const Playback& other) {
    if (this != &other) {
        *state_ = *other.state_;
    }
    return *this;
}

void Playback::pause(Milliseconds now, const PlaybackScope& scope) {
    const double time = finite(now.count());
    setting_of(*state_, scope).paused = true;
    retime(*state_, time, scope);
}

void Playback::resume(Milliseconds now, const PlaybackScope& scope) {
    const double time = finite(now.count());
    setting_of(*state_, scope).paused = false;
    retime(*state_, time, scope);
}

void Playback::set_speed(Milliseconds now, double speed, const PlaybackScope& scope) {
    const double time = finite(now.count());
    setting_of(*state_, scope).speed = finite(speed);
    retime(*state_, time, scope);
}

void Playback::seek(Milliseconds now, Milliseconds position, const PlaybackScope& scope) {
    setting_of(*state_, scope);
    retime(*state_, finite(now.count()), scope, finite(position.count()));
}

Milliseconds Playback::position(Milliseconds now, const PlaybackScope& scope) const {
    return Milliseconds(state_->clock(scope.layer, scope.clip).read(finite(now.count())).position);
}

TriggerId Playback::trigger(const Trigger& trigger) {
    finite(trigger.start.count());
    const Rect& cells = trigger.cells;
    for (const Coord number : {cells.x, cells.y, cells.width, cells.height}) {
        if (number < -4 * limits::coordinate || number > 4 * limits::coordinate) {
            throw std::invalid_argument("a trigger's cells must lie within 2^33 of the origin");
        }
    }
    mark_changed(*state_, cells);
    return state_->triggers.add(trigger);
}

bool Playback::cancel(TriggerId id) {
    const std::optional<Rect> cells = state_->triggers.erase(id);
    if (cells) {
        mark_changed(*state_, *cells);
    }
    return cells.has_value();
}

void Playback::forget_before(Milliseconds time) {
    // A game may forget first, and then ask what has ended since its last frame.
    const double asked = finite(time.count());
    const double horizon = std::min(asked, std::exchange(state_->last_forgotten, asked));
    state_->forgotten = std::max(state_->forgotten, horizon);
    const std::map<const Clock*, double> needed = retire_triggers(*state_, horizon);
    for (std::vector<Clock>& row : state_->clocks) {
        for (Clock& clock : row) {
            const auto found = needed.find(&clock);
            clock.forget_before(found == needed.end() ? horizon : found->second);
        }
    }
    mark_changed(*state_);
}

std::vector<ListedTrigger> Playback::triggers() const {
    std::vector<ListedTrigger> listed;
    for (const auto& [id, triggered] : state_->triggers.all()) {
        listed.push_back({id, state_->triggers.as_given(triggered)});
    }
    return listed;
}

std::vector<PlaybackSetting> Playback::settings() const {
    std::vector<PlaybackSetting> listed;
    const auto list = [&](const PlaybackScope& scope, PlaybackState::Setting setting) {
        if (setting.paused || setting.speed != 1) {
            listed.push_back({scope, setting.speed, setting.paused});
        }
    };
    list({}, state_->everything);
    for (const auto& [name, index] : state_->layers.indexes) {
        list({.layer = name}, state_->layers.settings[index]);
    }
    for (const auto& [name, index] : state_->clips.indexes) {
        list({.clip = name}, state_->clips.settings[index]);
    }
    return listed;
}

}  // namespace tilereel
