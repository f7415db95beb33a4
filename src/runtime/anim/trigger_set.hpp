#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/anim/clock.hpp"
#include "tilereel/playback.hpp"

namespace tilereel {

/// A trigger as a Playback keeps it.
struct Triggered {
    /// The clocks of a clip and of its next clip while the first one played.
    struct Past {
        Clock clock;
        Clock next_clock;
    };

    Rect cells{};
    double start = 0;
    TriggerId id = 0;
    std::size_t route = 0;  ///< An index into TriggerSet::routes().
    AfterClip after = AfterClip::hold;
    double replaced_at = forever;  ///< When the next trigger on the same cells starts.
    /// Finite once the time in which its clip played has been forgotten.
    double ended_by = forever;
    std::shared_ptr<const Past> past{};  ///< Kept from that time, if a next clip follows.
    std::uint64_t serial = 0;            ///< Says which edits of its cells came later.
};

/// Orders triggers by start, then by id.
struct ByStart {
    bool operator()(const Triggered* a, const Triggered* b) const noexcept {
        return a->start != b->start ? a->start < b->start : a->id < b->id;
    }
};

/// A layer, a clip and a next clip. Triggers share it, so that names are looked up once.
struct TriggerRoute {
    std::string layer{};
    std::string clip{};
    std::string next_clip{};
    std::size_t uses = 0;                    ///< With none, the route only waits to be used again.
    std::set<Triggered*, ByStart> recent{};  ///< Its triggers whose end has not been forgotten.
};

/// A Playback's triggers, found by id, by place or by start in logarithmic time.
class TriggerSet {
public:
    TriggerSet() = default;
    TriggerSet(const TriggerSet& other);
    TriggerSet& operator=(const TriggerSet& other);
    ~TriggerSet();

    [[nodiscard]] bool empty() const noexcept { return all_.empty(); }
    [[nodiscard]] const std::vector<TriggerRoute>& routes() const noexcept { return routes_; }
    [[nodiscard]] Trigger as_given(const Triggered& triggered) const;

    [[nodiscard]] const std::map<TriggerId, Triggered>& all() const noexcept { return all_; }

    TriggerId add(const Trigger& trigger);
    /// Adds a trigger as it was saved, with the names of `names`. Its id must be a new one.
    void restore(const Trigger& names, Triggered triggered);
    /// Erases a trigger and gives its cells, or nothing if there is no such trigger. The one that
    /// it had replaced lasts in its place.
    std::optional<Rect> erase(TriggerId id);
    /// Erases the triggers that started before this one on the same cells.
    void erase_replaced_by(Triggered& triggered);
    /// Takes a trigger out of the recent ones.
    void end(Triggered& triggered, double ended_by, std::shared_ptr<const Triggered::Past> past);

    /// Whether any trigger names this layer.
    [[nodiscard]] bool has_layer(std::string_view layer) const { return by_layer_.contains(layer); }
    /// Replaces `found` with the triggers that decide what `cells` show at `time`, the latest first
    /// wherever they overlap. Of those on the very same cells, that is the last that has started,
    /// or else the first that will.
    void find(std::string_view layer, const Rect& cells, double time,
              std::vector<const Triggered*>& found) const;

    TriggerId last_id = 0;

private:
    /// By size class, band of rows and column. Those on the same cells are neighbours, by start.
    struct ByPlace {
        using is_transparent = void;
        bool operator()(const Triggered* a, const Triggered* b) const noexcept;
    };
    using Places = std::set<Triggered*, ByPlace>;
    /// The triggers of one layer. A search by place passes over the replaced ones for free.
    struct Layer {
        Places latest;    ///< The last to start on each distinct rectangle.
        Places replaced;  ///< All the others.
    };

    void list(Triggered& triggered);
    /// Takes all the triggers out of the census.
    void count_out() const noexcept;

    std::map<TriggerId, Triggered> all_;
    std::map<std::string, Layer, std::less<>> by_layer_;
    std::vector<TriggerRoute> routes_;
    std::map<std::array<std::string, 3>, std::size_t> route_indexes_;
    std::vector<std::size_t> unused_routes_;
};

}  // namespace tilereel
