#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "runtime/scene/area_index.hpp"
#include "runtime/scene/bound_grid.hpp"
#include "runtime/scene/terrain_marks.hpp"
#include "tilereel/edits.hpp"
#include "tilereel/map.hpp"

namespace tilereel {

/// An object or an image: something drawn at a position in pixels, not in a cell.
struct OffGridItem {
    Point position{};
    BoundId bound = 0;
    /// It is repeated at every multiple of its size from `position`, within these indexes.
    Rect copies{0, 0, 1, 1};
    Point cell{};     ///< The cell whose phase its animation takes.
    double foot = 0;  ///< How far below the position of each copy it stands.
    std::optional<std::int64_t> object{};
    /// Objects are drawn by rising order: the y in a top-down layer, and then ObjectPlace::number.
    std::pair<double, std::int64_t> order{};
    bool is_edited = false;  ///< Its place in its layer's list no longer follows `order`.

    [[nodiscard]] bool repeats() const noexcept { return copies != Rect{0, 0, 1, 1}; }
};

/// How far a layer's sprites are kept apart from those of other layers. It only ever rises.
enum class Apartness : std::uint8_t {
    shared,
    moved,    ///< A game has changed its offset.
    colored,  ///< A game has changed its tint or its opacity.
};

/// What a game has done to a layer's content.
struct LayerEdits {
    /// The chunks of the grid that were painted on, each with whether the file has cells there.
    std::unordered_map<Point, bool, PointHash> chunks{};
    /// By ObjectPlace::number. Null for a loaded object that was removed.
    std::map<std::int64_t, std::shared_ptr<const MapObject>> objects{};
    /// For each cell that was painted over, the serial below which triggers do not show on it.
    std::unordered_map<Point, std::uint64_t, PointHash> ended{};
    TerrainMarks marks{};
};

/// The content of a layer, laid out. Positions are in the layer's pixels, from `origin`.
struct BoundLayer {
    Point origin{};  ///< Where the layer's (0, 0) lies in the whole picture.
    BlendMode blend_mode = BlendMode::normal;
    std::uint64_t last_edit =
        0;                   ///< LatestEdits::count after the latest edit of its cells or objects.
    double sort_origin = 0;  ///< The `y_sort_origin` of whatever has none of its own.
    LayerSettings loaded_settings{};
    Vec2 loaded_offset{};  ///< Its own plus its groups'.
    Point shift{};         ///< How far a game has moved it, with its groups.
    Apartness apartness = Apartness::shared;

    BoundGrid grid{};
    Rect reach{};  ///< The rectangle around all of its cells' sprites, from a cell's corner.
    bool may_lack_pictures = false;
    /// In a clip map whose cells overlap, each cell's place in the painting order.
    std::unordered_map<Point, Coord, PointHash> ranks{};

    std::vector<OffGridItem> off_grid{};
    AreaIndex off_grid_areas{};  ///< For each item, the rectangle around all of its copies.
    Coord longest_side = 0;      ///< The longest side of any tile or tile object, as it is drawn.
    bool are_items_edited = false;
    /// The index in `off_grid` of each object's number. It is filled at the first edit.
    std::unordered_map<std::int64_t, std::int64_t> item_of{};
    /// The bounds of its visible objects, by number, from the time that it first collides.
    std::optional<AreaIndex> outlines{};

    LayerEdits edits{};

    /// Whether a cell was painted over after the trigger with this serial was made.
    [[nodiscard]] bool has_ended(Point cell, std::uint64_t serial) const noexcept {
        const auto found = edits.ended.find(cell);
        return found != edits.ended.end() && found->second > serial;
    }
};

}  // namespace tilereel
