#pragma once

#include "mapgen/state/ownership.hpp"
#include "mapgen/state/state_animations.hpp"

namespace tilereel {

/// An editor state's tilesets after each role has been given to one of them. The state must outlive
/// this object.
class SettledState {
public:
    /// Throws Error if the state's tilesets cannot be read.
    SettledState(const EditorState& state, SharedLists shared, Diagnostics& warnings);
    SettledState(const SettledState&) = delete;
    SettledState& operator=(const SettledState&) = delete;

    [[nodiscard]] const EditorState& state() const noexcept { return *state_; }
    [[nodiscard]] const std::vector<StateTileset>& tilesets() const noexcept { return tilesets_; }
    /// The animations of one tileset, in the state's order.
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
