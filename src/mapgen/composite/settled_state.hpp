#pragma once

#include "mapgen/state/ownership.hpp"
#include "mapgen/state/state_animations.hpp"

namespace tilereel {

/// An editor state's tilesets once their roles are settled. The state must outlive it.
class SettledState {
public:
    /// Throws Error.
    SettledState(const EditorState& state, SharedLists shared, Diagnostics& warnings);
    SettledState(const SettledState&) = delete;
    SettledState& operator=(const SettledState&) = delete;

    [[nodiscard]] const EditorState& state() const noexcept { return *state_; }
    [[nodiscard]] const std::vector<StateTileset>& tilesets() const noexcept { return tilesets_; }
    /// Those of one tileset, in order.
    [[nodiscard]] const std::vector<StateAnimation>& animations(std::size_t tileset) const {
        return animations_.at(tileset);
    }

private:
    const EditorState* state_;
    Source source_;
    std::vector<StateTileset> tilesets_;
    std::vector<std::vector<StateAnimation>> animations_;
};

}  // namespace tilereel
