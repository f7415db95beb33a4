#pragma once

#include "mapgen/state/state_view.hpp"

namespace tilereel {

/// The duration of a frame if neither it, its animation nor its tileset gives one.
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
    /// The frames in playing order, starting with the base. Empty if there is no valid base or
    /// frame.
    std::vector<TileFrame> frames;
    std::string dropped;  ///< Why it does not reach the composite; empty if it does.
    std::string remedy;
};

/// Warns that the animation at `node` is dropped, with the reason and the remedy.
void warn_of_dropped(const StateAnimation& animation, const Node& node, WarningList& warnings);

/// Resolves each of the tileset's animations, in order. Call settle_ownership() first.
[[nodiscard]] std::vector<StateAnimation> resolve_animations(const StateTileset& tileset,
                                                             WarningList& warnings);

}  // namespace tilereel
