#pragma once

#include "mapgen/composite/settled_state.hpp"

namespace tilereel {

/// Makes a composite's tileset, with its role properties, wang sets and the animations that are
/// kept.
[[nodiscard]] Tileset composite_tileset(const StateTileset& source,
                                        const std::vector<StateAnimation>& animations);

/// The values that the config gets for the keys that a state's spot leaves out.
[[nodiscard]] Value spot_defaults();

/// The generator config for the composite of these tilesets.
[[nodiscard]] Value composite_config(const std::vector<const StateTileset*>& tilesets,
                                     const Composite& composite, const Value& state);

struct CompositeRun {
    std::vector<Composite> composites;
    /// For each of the state's tilesets, the index of its composite and its index within that
    /// composite.
    std::vector<std::pair<std::size_t, int>> places;
    std::map<std::string, const StateRoom*> rooms;  ///< By the file of each one's composite.
    Diagnostics faults;  ///< Errors: the interiors that were left out, and why.

    /// Throws the first of the faults, if there is any.
    void refuse_faults() const;
};

/// Makes the composites of a state. Throws Error for a state that cannot give any.
[[nodiscard]] CompositeRun run_composite(const SettledState& settled, Diagnostics& warnings);

/// composite(), for a caller that needs the warnings even if it throws.
[[nodiscard]] std::vector<Composite> make_composites(const EditorState& state,
                                                     Diagnostics& warnings);

}  // namespace tilereel
