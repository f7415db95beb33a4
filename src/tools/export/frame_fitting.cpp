#include "tools/export/frame_fitting.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>

namespace tilereel {
namespace {

using Moments = std::vector<std::int64_t>;
constexpr std::int64_t unreachable = std::numeric_limits<std::int64_t>::max();

/// The times at which a frame may start: 0, the whole length, and those near a change.
Moments possible_starts(const Moments& changes, std::int64_t length, FrameRule rule) {
    Moments starts{0};
    for (const std::int64_t change : changes) {
        const std::int64_t earliest = (change - rule.shortest) / rule.unit * rule.unit;
        const std::int64_t latest = std::min(change + rule.shortest, length - rule.unit);
        for (std::int64_t at = std::max(earliest, starts.back() + rule.unit); at <= latest;
             at += rule.unit) {
            starts.push_back(at);
        }
    }
    starts.push_back(length);
    return starts;
}

struct Chain {
    Moments starts;  ///< The frames' starts, from 0, followed by the whole length.
    std::int64_t cost = 0;
};

/// The cheapest chain of frames, if each change goes to the nearer end of its frame.
/// add(cost, move) gives the cost with one more change, and never lowers it.
template <typename Add>
Chain cheapest_chain(const Moments& changes, const Moments& starts, FrameRule rule,
                     const Add& add) {
    // A frame that spans more starts than this could be split in two at no cost, so none is tried.
    const auto reach = static_cast<std::size_t>(4 * rule.shortest / rule.unit + 4);
    Moments costs(starts.size(), unreachable);
    std::vector<std::size_t> previous(starts.size());
    costs[0] = 0;
    auto last = changes.begin();
    for (std::size_t to = 1; to < starts.size(); ++to) {
        last = std::lower_bound(last, changes.end(), starts[to]);
        auto first = last;
        for (std::size_t from = to; from-- > to - std::min(to, reach);) {
            while (first != changes.begin() && first[-1] > starts[from]) {
                --first;
            }
            std::int64_t cost =
                starts[to] - starts[from] < rule.shortest ? unreachable : costs[from];
            for (auto change = first; change != last && cost < costs[to]; ++change) {
                cost = add(cost, std::min(*change - starts[from], starts[to] - *change));
            }
            if (cost < costs[to]) {
                costs[to] = cost;
                previous[to] = from;
            }
        }
    }
    Chain chain{{starts.back()}, costs.back()};
    for (std::size_t at = starts.size() - 1; at > 0; at = previous[at]) {
        chain.starts.push_back(starts[previous[at]]);
    }
    std::reverse(chain.starts.begin(), chain.starts.end());
    return chain;
}

}  // namespace

Moments fit_changes(const Moments& changes, std::int64_t length, FrameRule rule) {
    const Moments starts = possible_starts(changes, length, rule);
    const auto largest = [](std::int64_t cost, std::int64_t move) { return std::max(cost, move); };
    const std::int64_t most = cheapest_chain(changes, starts, rule, largest).cost;
    const auto squares = [&](std::int64_t cost, std::int64_t move) {
        return move > most ? unreachable : cost + move * move;
    };
    const Moments chosen = cheapest_chain(changes, starts, rule, squares).starts;
    Moments moved;
    for (const std::int64_t change : changes) {
        const auto after = std::upper_bound(chosen.begin(), chosen.end() - 1, change);
        moved.push_back(change - after[-1] <= *after - change ? after[-1] : *after);
    }
    return moved;
}

}  // namespace tilereel
