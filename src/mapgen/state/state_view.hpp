#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "io/json/fields.hpp"
#include "tilereel/pipeline.hpp"

// An editor state's tilesets in typed form. The state must outlive all of it.
namespace tilereel {

/// A tile chosen for a role. `position` is a grid key or a side, and empty for other roles.
struct Pick {
    std::string position;
    TileId tile = 0;
};
using Picks = std::vector<Pick>;

enum class RoleShape : std::uint8_t { single, list, by_position };
struct RoleKind {
    std::string_view key;
    RoleShape shape;
};

/// The keys of `tileOptions`. The first nine are in the order of the role list.
inline constexpr std::array<RoleKind, 11> tileset_roles{{
    {"groundTile", RoleShape::single},
    {"pathTile", RoleShape::single},
    {"groundTiles", RoleShape::list},
    {"surroundingTiles", RoleShape::by_position},
    {"corners", RoleShape::by_position},
    {"bordersTiles", RoleShape::by_position},
    {"borderCornersTiles", RoleShape::by_position},
    {"borderInnerCornersTiles", RoleShape::by_position},
    {"mapBorderWallsTiles", RoleShape::by_position},
    {"randomGroundTiles", RoleShape::list},
    {"borderTile", RoleShape::single},
}};

/// The keys of a spot that hold tiles. The first nine are in the order of the role list.
inline constexpr std::array<RoleKind, 10> spot_roles{{
    {"spotTile", RoleShape::single},
    {"surroundingTiles", RoleShape::by_position},
    {"corners", RoleShape::by_position},
    {"bordersTiles", RoleShape::by_position},
    {"borderCornersTiles", RoleShape::by_position},
    {"innerWallsTiles", RoleShape::by_position},
    {"innerWallsCornerTiles", RoleShape::by_position},
    {"outerWallsTiles", RoleShape::by_position},
    {"outerWallsCornerTiles", RoleShape::by_position},
    {"spotTileVariations", RoleShape::list},
}};

struct Roles {
    std::map<std::string_view, Picks> by_key;
    [[nodiscard]] const Picks& operator[](std::string_view key) const;
};

struct StateSpot {
    Node node;
    std::string key;  ///< Its name, with "_" for "-".
    Roles roles;
};

struct StateElement {
    struct Part {
        std::string type;
        std::vector<Point> tiles;  ///< Column and row in the sheet.
    };
    Node node;
    std::string name;
    std::vector<Part> layers;
    Rect box;  ///< Around all its tiles.
};

struct StateTileset {
    Node node;
    const Sheet* sheet;
    std::string filename;
    Size tile_size;
    Coord margin = 0;
    Coord spacing = 0;
    Size grid;  ///< As stored; the width is 0 if it is not known.
    TileId tile_count = 0;
    Roles roles;
    std::vector<StateSpot> spots;
    std::vector<StateElement> elements;

    /// Every tile with a role, repeats kept, except for variations.
    [[nodiscard]] std::vector<TileId> role_list() const;
    /// The tiles that may reach a map, and whose animations are therefore kept.
    [[nodiscard]] std::set<TileId> used_tiles() const;
};

/// A whole number that is not negative. Text is not one.
[[nodiscard]] std::optional<TileId> tile_id(const Value& value) noexcept;
/// The same for a role. Only animations are ruled to drop an integer that is written as text.
[[nodiscard]] std::optional<TileId> role_id(const Value& value);

/// Reads the tilesets. Roles are as each tileset claims them.
[[nodiscard]] std::vector<StateTileset> read_state_tilesets(const Node& root,
                                                            const EditorState& state,
                                                            WarningList& warnings);
/// Leaves each role with the first tileset that claims it.
void settle_ownership(std::vector<StateTileset>& tilesets);
/// Then adds the global options, and gives each side the `borderTile` where none is set.
void complete_roles(std::vector<StateTileset>& tilesets, const Node& root, WarningList& warnings);

}  // namespace tilereel
