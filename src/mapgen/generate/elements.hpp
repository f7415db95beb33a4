#pragma once

#include <optional>
#include <string>
#include <vector>

#include "mapgen/generate/settings.hpp"

namespace tilereel::generator {

/// The cell in front of an element's door, from which a player enters it.
struct Doorstep {
    Point cell;    ///< Relative to the element's box; it may lie just outside.
    Point facing;  ///< One step further from the door.
    std::string position;
};

struct Element {
    struct Part {
        const Layer* layer;
        /// Its place among the element layers. Parts with one place share a layer.
        std::size_t order;
        std::string room;  ///< Its layer's name, with the element's in front if it lacks that.
        bool anchors = false;
        bool blocks = false;
        std::vector<std::pair<Point, Cell>> cells{};  ///< Relative to the element's box.
    };
    std::string name;
    Placing placing;
    Point origin{};  ///< The top left of its box in the composite.
    Size size{};
    std::vector<Part> parts{};
    std::optional<Doorstep> doorstep{};  ///< Set if the element has a door.
};

/// Reads every element that has a tile, including those with no copies. The composite must outlive
/// the result.
[[nodiscard]] std::vector<Element> read_elements(const Map& composite, const Settings& settings,
                                                 Diagnostics& warnings);

/// The `position` property of a return point's layer.
[[nodiscard]] std::string arrival_position(const Layer& layer);

}  // namespace tilereel::generator
