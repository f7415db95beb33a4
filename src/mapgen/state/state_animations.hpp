#pragma once

#include "mapgen/state/state_view.hpp"

namespace tilereel {

/// For a frame whose animation and tileset give no duration either.
inline constexpr std::int64_t default_duration_ms = 200;

/// Why a base or a frame is not one of the tileset's tiles; empty if it is.
[[nodiscard]] std::string tile_fault(const Value& value, const StateTileset& tileset);

/// The duration of an animation's frames that have none of their own.
[[nodiscard]] std::int64_t usual_duration(const Node& animation, const StateTileset& tileset,
                                          WarningList& warnings);
/// A frame's own duration if it has a usable one, and otherwise `usual`.
[[nodiscard]] std::int64_t frame_duration(const Node& frame, std::int64_t usual,
                                          WarningList& warnings);

struct StateAnimation {
    std::string name;
    std::optional<TileId> base;
    /// As they would play, with the base in front. Empty if there is no valid base or frame.
    std::vector<TileFrame> frames;
    std::string dropped;  ///< Why it does not reach the composite; empty if it does.
    std::string remedy;
};

/// One for each of the tileset's animations, in order. Its roles must be settled.
[[nodiscard]] std::vector<StateAnimation> resolve_animations(const StateTileset& tileset,
                                                             WarningList& warnings);

}  // namespace tilereel
