#pragma once

#include "mapgen/state/state_animations.hpp"

namespace tilereel {

/// A tileset with its role properties, wang sets and surviving animations.
[[nodiscard]] Tileset composite_tileset(const StateTileset& source,
                                        const std::vector<StateAnimation>& animations);

/// The generator config for `map`, the composite of these tilesets.
[[nodiscard]] Value composite_config(const std::vector<const StateTileset*>& tilesets,
                                     const Map& map, const Value& state);

/// Composites, and what became of the animations of each of the state's tilesets.
struct CompositeRun {
    std::vector<Composite> composites;
    std::vector<std::vector<StateAnimation>> animations;
    /// For each of the state's tilesets, its composite and its index there.
    std::vector<std::pair<std::size_t, int>> places;
};

[[nodiscard]] CompositeRun run_composite(const EditorState& state, Diagnostics& warnings);

}  // namespace tilereel
