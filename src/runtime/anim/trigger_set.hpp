#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/anim/timeline.hpp"
#include "tilereel/playback.hpp"

namespace tilereel {

/// The highest number that readers of a const object have noted, from any thread.
class HighestNoted {
public:
    HighestNoted() = default;
    HighestNoted(const HighestNoted& other) noexcept : value_(other.value_.load()) {}
    HighestNoted& operator=(const HighestNoted& other) noexcept;
    ~HighestNoted() = default;

    void note(double value) const noexcept;
    [[nodiscard]] std::optional<double> get() const noexcept;

private:
    mutable std::atomic<double> value_ = -forever;
};

/// A layer, a clip and a next clip. Triggers share it, so that names are looked up once.
struct TriggerRoute {
    std::string layer{};
    std::string clip{};
    std::string next_clip{};
    std::size_t uses = 0;  ///< With none, the route only waits to be used again.
    /// Of the clip. Only renderers have the clips, so each notes it when it meets the route.
    HighestNoted length{};
};

struct Triggered {
    /// What is kept of a clip that ended in the forgotten past.
    struct Ending {
        double length = 0;
        double next_travelled = 0;  ///< By the next clip's clock.
    };

    Rect cells{};
    double start = 0;
    TriggerId id = 0;
    std::size_t route = 0;
    AfterClip after = AfterClip::hold;
    double replaced_at = forever;  ///< When the next one on the same cells starts.
    std::optional<Ending> ending{};
};

/// A Playback's triggers, found by id, by place or by start in logarithmic time.
class TriggerSet {
public:
    /// By start, then by id.
    struct ByStart {
        bool operator()(const Triggered* a, const Triggered* b) const noexcept {
            return a->start != b->start ? a->start < b->start : a->id < b->id;
        }
    };

    TriggerSet() = default;
    TriggerSet(const TriggerSet& other);
    TriggerSet& operator=(const TriggerSet& other);
    TriggerSet(TriggerSet&&) noexcept = default;
    TriggerSet& operator=(TriggerSet&&) noexcept = default;
    ~TriggerSet() = default;

    [[nodiscard]] bool empty() const noexcept { return all_.empty(); }
    [[nodiscard]] const std::vector<TriggerRoute>& routes() const noexcept { return routes_; }
    /// Those without an Ending.
    [[nodiscard]] const std::set<Triggered*, ByStart>& recent() const noexcept { return recent_; }
    [[nodiscard]] Trigger as_given(const Triggered& triggered) const;

    TriggerId add(const Trigger& trigger);
    /// The one that it replaced lasts in its place. False if there is no such trigger.
    bool erase(TriggerId id);
    /// Erases those that started before it on the same cells.
    void erase_replaced_by(Triggered& triggered);
    /// Takes one of recent() out of it.
    void end(Triggered& triggered, Triggered::Ending ending);

    /// Adds to `found`, in no set order, those that touch `cells` and have started by `time` but
    /// have not been replaced. Narrows `unchanged` to the times for which they are the same.
    void find(std::string_view layer, const Rect& cells, double time, Interval& unchanged,
              std::vector<const Triggered*>& found) const;

private:
    /// By size class, band of rows and column. Those on the same cells are neighbours, by start.
    struct ByPlace {
        bool operator()(const Triggered* a, const Triggered* b) const noexcept;
    };
    using Places = std::set<Triggered*, ByPlace>;

    void list(Triggered& triggered);

    std::map<TriggerId, Triggered> all_;
    std::map<std::string, Places, std::less<>> by_layer_;
    std::set<Triggered*, ByStart> recent_;
    std::vector<TriggerRoute> routes_;
    std::map<std::array<std::string, 3>, std::size_t> route_indexes_;
    std::vector<std::size_t> unused_routes_;
    TriggerId last_id_ = 0;
};

}  // namespace tilereel
