#pragma once

#include "mapgen/state/state_animations.hpp"

namespace tilereel {

/// What build() settles before it draws a random number.
struct Forecast {
    /// For each tileset. An animation is dropped here if no seed would bring it to a map.
    std::vector<std::vector<StateAnimation>> animations;
    std::vector<std::set<TileId>> used;  ///< For each tileset.
    GeneratorConfig config;              ///< The defaults, the composite's keys and the saved ones.
};

/// Adds the warnings that build() would give by then. An unfinished room or a bad setting, for
/// which build() throws, is a warning too. Throws Error for a state that cannot be read.
[[nodiscard]] Forecast forecast_build(const EditorState& state, Diagnostics& warnings);

}  // namespace tilereel
