#pragma once

#include "runtime/scene/placement_finder.hpp"

namespace tilereel {

/// What a cell or a tile object shows at one time.
struct ShownTile {
    TileRef tile{};
    std::int64_t frame = 0;
    const Sequence* triggered = nullptr;  ///< The clip that plays in place of its own animation.
};

/// `playback` may be null, here and below.
[[nodiscard]] ShownTile shown_tile(const Scene& scene, std::size_t layer,
                                   const Placement& placement, double time,
                                   const PlaybackState* playback);
[[nodiscard]] std::optional<CellInfo> inspect_cell(const Scene& scene, std::size_t layer,
                                                   Point cell, double time,
                                                   const PlaybackState* playback);

}  // namespace tilereel
