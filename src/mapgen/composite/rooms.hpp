#pragma once

#include <deque>

#include "mapgen/state/state_view.hpp"

namespace tilereel {

/// The rooms of the tilesets of one composite, and the doors that lead to them.
class Rooms {
public:
    struct Entered {
        const StateRoom* room;
        std::size_t tileset;
        std::string file;  ///< The file name of the room's composite, without ".json".
    };

    /// Each interior that cannot be made adds a `bad-world` error to `faults`. Names of files end
    /// in `suffix`.
    Rooms(std::vector<const StateTileset*> tilesets, std::string suffix, Diagnostics& faults);

    /// The properties for the layer that holds the element's door. They are empty if the element
    /// has no usable interior. Throws Error for a malformed value.
    [[nodiscard]] Properties door_properties(const StateElement& element);
    /// The rooms that door_properties() has named so far.
    [[nodiscard]] const std::deque<Entered>& entered() const noexcept { return entered_; }
    /// Warns of furniture for a room that is not there.
    void check_furniture(WarningList& warnings) const;

private:
    /// Finds the room called `name`. Records a fault and returns null unless there is exactly one
    /// such room and it has a floor.
    const Entered* enter(const Node& name);
    void add_fault(const Node& at, std::string message, std::string hint);

    std::vector<const StateTileset*> tilesets_;
    std::string suffix_;
    Diagnostics& faults_;
    std::multimap<std::string, Entered> by_name_;
    std::deque<Entered> entered_;
};

/// The element's first layer that is a door; null if there is none.
[[nodiscard]] const StateElement::Part* door_of(const StateElement& element);

}  // namespace tilereel
