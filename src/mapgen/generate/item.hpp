#pragma once

#include "mapgen/generate/materials.hpp"
#include "mapgen/generate/random.hpp"

namespace tilereel::generator {

/// One copy of an element or a spot.
struct Item {
    const Element* element = nullptr;
    const SpotSettings* spot = nullptr;
    Coord copy = 0;
    Size size;  ///< The size of its box, with any padding.
    Placing placing;
    Point content{};  ///< An element's own top left, within the box.
    Mask floor{};     ///< A spot's cells, in its box.
    Rect mouth{};     ///< Path cells from a spot's opening to just outside its box.
    std::vector<Point> anchors{};
    Point at{};  ///< The top left of its box on the map, once it is placed.

    [[nodiscard]] const std::string& name() const noexcept {
        return element != nullptr ? element->name : spot->key;
    }
    [[nodiscard]] Rect box() const noexcept { return rect_at(at, size); }
    [[nodiscard]] bool has_door() const noexcept { return element != nullptr && element->doorstep; }
    /// The map cell in front of the item's door. Unset if the item has no door.
    [[nodiscard]] std::optional<Point> doorstep() const noexcept {
        return element != nullptr && element->doorstep
                   ? std::optional(at + content + element->doorstep->cell)
                   : std::nullopt;
    }
    /// Whether other items must keep off this one. A walkable spot that is no element lies under
    /// everything, and takes no room.
    [[nodiscard]] bool takes_room() const noexcept {
        return spot == nullptr || spot->is_element || !spot->walkable;
    }
};

/// Every copy that is to be placed, in the order of placing, with the spots shaped.
[[nodiscard]] std::vector<Item> make_items(const Materials& materials, const Settings& settings,
                                           Random& random);

}  // namespace tilereel::generator
