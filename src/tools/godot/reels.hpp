#pragma once

#include <array>
#include <deque>
#include <functional>
#include <map>
#include <unordered_map>
#include <vector>

#include "runtime/scene/bound_tiles.hpp"
#include "tools/convert/growth.hpp"

namespace tilereel::godot {

/// What a tile or a sprite shows over time, as pictures of one size that are drawn upright.
struct Reel {
    std::vector<const Image*> frames{};  ///< At least one. Equal pictures have equal addresses.
    std::vector<double> ends{};          ///< When each frame ends, in rising milliseconds.
    double period = 0;                   ///< When it starts again; 0 if it holds its last frame.
    double offset = 0;  ///< Added to the clock. Less than a `period` that is not 0.

    [[nodiscard]] bool moves() const noexcept { return frames.size() > 1; }
    [[nodiscard]] const Image* at_start() const noexcept;
};

/// The frames that at(time) gives from time 0 on, until one ends at `length` or never does.
[[nodiscard]] std::vector<FrameSpan> spans_of(const std::function<FrameSpan(double)>& at,
                                              double length);

/// Draws reels, and keeps each distinct picture once.
class ReelMaker {
public:
    /// What `bound` shows in `window` if it is laid out by `style`, without the style's tint. New
    /// pictures are charged to `budget`, unless that is null.
    [[nodiscard]] Reel make(const BoundTile& bound, const TileCatalog& catalog, Phase phase,
                            const SpriteStyle& style, const Rect& window, PixelBudget* budget);

private:
    [[nodiscard]] const Image* draw(const TilePicture& picture, SpriteStyle style,
                                    const Rect& window, PixelBudget* budget);

    std::deque<Image> pictures_;
    std::unordered_multimap<std::size_t, const Image*> by_hash_;
    std::map<const Image*, std::map<std::array<double, 15>, const Image*>> drawn_;  // By source.
    std::int64_t pixels_ = 0;
};

}  // namespace tilereel::godot
