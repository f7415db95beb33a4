#include "tools/export/frame_fitting.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include "support/made_maps.hpp"

namespace tilereel::test {
namespace {

using Times = std::vector<std::int64_t>;
/// The largest move, and the sum of the squares.
using Misfit = std::pair<std::int64_t, std::int64_t>;

void add_move(Misfit& misfit, std::int64_t move) {
    misfit = {std::max(misfit.first, move), misfit.second + move * move};
}

/// Tries every way to go on from `starts`.
Misfit least_misfit(const Times& changes, std::int64_t length, FrameRule rule, Times starts) {
    Misfit least{length, 0};
    for (auto at = starts.back() + rule.shortest; at + rule.shortest <= length; at += rule.unit) {
        starts.push_back(at);
        least = std::min(least, least_misfit(changes, length, rule, starts));
        starts.pop_back();
    }
    Misfit own;
    for (const std::int64_t change : changes) {
        std::int64_t move = length - change;
        for (const std::int64_t start : starts) {
            move = std::min(move, std::abs(start - change));
        }
        add_move(own, move);
    }
    return std::min(least, own);
}

TEST(FrameFitting, NoOtherChoiceMovesChangesLess) {
    for_seeds(150, [](Random& random) {
        const FrameRule rule = random.below(2) == 0 ? FrameRule{1, 11} : FrameRule{10, 20};
        const std::int64_t length =
            rule.shortest + rule.unit * random.below(rule.unit > 1 ? 16 : 50);
        const std::int64_t widest = 3 + random.below(60);
        Times changes;
        for (std::int64_t at = 0; at < length; at += 1 + random.below(widest)) {
            changes.push_back(at);
        }
        Times moved = fit_changes(changes, length, rule);
        ASSERT_EQ(moved.size(), changes.size());
        Misfit misfit;
        for (std::size_t index = 0; index < moved.size(); ++index) {
            add_move(misfit, std::abs(moved[index] - changes[index]));
        }
        EXPECT_EQ(misfit, least_misfit(changes, length, rule, {0}));
        moved.push_back(length);
        EXPECT_EQ(std::adjacent_find(moved.begin(), moved.end(),
                                     [&](std::int64_t a, std::int64_t b) {
                                         return (a != b && b - a < rule.shortest) ||
                                                b % rule.unit != 0;
                                     }),
                  moved.end());
    });
}

TEST(FrameFitting, ChangesWithRoomStayWhereTheyAre) {
    EXPECT_EQ(fit_changes({0, 100, 200, 209, 5000, 9998}, 10'000, {1, 11}),
              (Times{0, 100, 199, 210, 5000, 10'000}));
}

}  // namespace
}  // namespace tilereel::test
