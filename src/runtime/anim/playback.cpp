#include <algorithm>
#include <atomic>
#include <cmath>
#include <stdexcept>

#include "runtime/anim/playback_state.hpp"
#include "runtime/model/limits.hpp"

namespace tilereel {
namespace {

using Triggered = PlaybackState::Triggered;

double finite(double value) {
    if (!std::isfinite(value)) {
        throw std::invalid_argument("times and speeds must be finite");
    }
    return value;
}

void mark_changed(PlaybackState& state) {
    static std::atomic<std::uint64_t> last_revision = 0;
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
    mark_changed(state);
}

/// Lets each trigger on the same cells as `like` last until the next one starts.
void chain_replacements(std::vector<Triggered>& triggers, const Trigger& like) {
    Triggered* previous = nullptr;
    for (Triggered& each : triggers) {
        if (each.trigger.cells == like.cells && each.trigger.layer == like.layer) {
            if (previous != nullptr) {
                previous->replaced_at = each.trigger.start.count();
            }
            each.replaced_at = forever;
            previous = &each;
        }
    }
}

}  // namespace

std::size_t PlaybackState::Controlled::index_of(std::string_view name) const noexcept {
    const auto found = indexes.find(name);
    return found == indexes.end() ? 0 : found->second;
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
    std::vector<PlaybackState::Route>& routes = state_->routes;
    const PlaybackState::Route route{trigger.layer, trigger.clip, trigger.next_clip};
    const std::size_t index = std::find(routes.begin(), routes.end(), route) - routes.begin();
    if (index == routes.size()) {
        routes.push_back(route);
    }
    std::vector<Triggered>& all = state_->triggers;
    const auto later = std::partition_point(all.begin(), all.end(), [&](const Triggered& each) {
        return each.trigger.start <= trigger.start;
    });
    all.insert(later, {++state_->last_id, trigger, index});
    chain_replacements(all, trigger);
    mark_changed(*state_);
    return state_->last_id;
}

bool Playback::cancel(TriggerId id) {
    std::vector<Triggered>& all = state_->triggers;
    const auto found =
        std::find_if(all.begin(), all.end(), [&](const Triggered& each) { return each.id == id; });
    if (found == all.end()) {
        return false;
    }
    const Trigger cancelled = found->trigger;
    all.erase(found);
    chain_replacements(all, cancelled);
    mark_changed(*state_);
    return true;
}

void Playback::forget_before(Milliseconds time) {
    double needed = finite(time.count());
    std::erase_if(state_->triggers,
                  [&](const Triggered& each) { return each.replaced_at < needed; });
    if (!state_->triggers.empty()) {
        needed = std::min(needed, state_->triggers.front().trigger.start.count());
    }
    for (std::vector<Clock>& row : state_->clocks) {
        for (Clock& clock : row) {
            clock.forget_before(needed);
        }
    }
    mark_changed(*state_);
}

}  // namespace tilereel
