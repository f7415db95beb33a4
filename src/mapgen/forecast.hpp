#pragma once

#include "mapgen/state/state_animations.hpp"

namespace tilereel {

/// The decisions of build() that do not depend on the seed.
struct Forecast {
    /// The animations of each tileset. One is marked as dropped if no seed would bring it to a map.
    std::vector<std::vector<StateAnimation>> animations;
    std::vector<std::set<TileId>> used;  ///< For each tileset.
    GeneratorConfig config;              ///< The defaults, the composite's keys and the saved ones.
};

/// Predicts a build, and adds the warnings that build() would give before it draws a random number.
/// An unfinished room or a bad setting, for which build() throws, is a warning too. Throws Error
/// for a state that cannot be read.
[[nodiscard]] Forecast forecast_build(const EditorState& state, Diagnostics& warnings);

}  // namespace tilereel
