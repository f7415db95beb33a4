#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "runtime/model/pixel.hpp"
#include "tools/diff/appearance.hpp"

namespace tilereel {

/// One map's items in one block, bottom first.
struct Stack {
    Appearance* appearance = nullptr;
    std::vector<const SceneItem*> items{};

    /// A hash of the items in `block`. Two stacks with equal signatures look alike at all times.
    [[nodiscard]] std::uint64_t signature(const Rect& block) const;
    [[nodiscard]] std::uint64_t state_at(double time, Interval& unchanged) const;
    /// Draws the block at `time`, with premultiplied alpha.
    [[nodiscard]] Image draw(const Rect& block, double time) const;
    /// The items that colour a pixel, top first.
    [[nodiscard]] std::vector<std::pair<Color, const SceneItem*>> under(Point pixel,
                                                                        double time) const;
};

/// A time by which some animations have shown everything that they can show together.
class Horizon {
public:
    void add(const Track& track, Phase phase);
    [[nodiscard]] double time() const noexcept;

private:
    double settled_ = 0;
    std::int64_t period_ = 1;
};

}  // namespace tilereel
