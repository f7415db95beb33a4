#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "io/json/fields.hpp"
#include "tilereel/pipeline.hpp"

// An editor state's tilesets in typed form. These types point into the state, which must outlive
// them.
namespace tilereel {

/// A tile chosen for a role. `position` is a grid key or a side, and empty for other roles.
struct Pick {
    std::string position;
    TileId tile = 0;
};
using Picks = std::vector<Pick>;

/// What an editor state can pick tiles for, in a tileset's options or in a spot.
enum class StateRole : std::uint8_t {
    ground,
    path,
    grounds,
    ring,
    concave_corners,
    border_sides,
    border_corners,
    inner_border_corners,
    border_walls,
    ground_variations,
    plain_border,
    fill,
    inner_walls,
    inner_wall_corners,
    outer_walls,
    outer_wall_corners,
    fill_variations,
};

enum class RoleShape : std::uint8_t { single, list, by_position };
struct RoleKind {
    StateRole role;
    std::string_view key;  ///< The role's key in the file.
    RoleShape shape;
};

/// The keys of `tileOptions`. The first nine are in the order of the role list.
inline constexpr std::array<RoleKind, 11> tileset_roles{{
    {StateRole::ground, "groundTile", RoleShape::single},
    {StateRole::path, "pathTile", RoleShape::single},
    {StateRole::grounds, "groundTiles", RoleShape::list},
    {StateRole::ring, "surroundingTiles", RoleShape::by_position},
    {StateRole::concave_corners, "corners", RoleShape::by_position},
    {StateRole::border_sides, "bordersTiles", RoleShape::by_position},
    {StateRole::border_corners, "borderCornersTiles", RoleShape::by_position},
    {StateRole::inner_border_corners, "borderInnerCornersTiles", RoleShape::by_position},
    {StateRole::border_walls, "mapBorderWallsTiles", RoleShape::by_position},
    {StateRole::ground_variations, "randomGroundTiles", RoleShape::list},
    {StateRole::plain_border, "borderTile", RoleShape::single},
}};

/// The keys of a spot that hold tiles. The first nine are in the order of the role list.
inline constexpr std::array<RoleKind, 10> spot_roles{{
    {StateRole::fill, "spotTile", RoleShape::single},
    {StateRole::ring, "surroundingTiles", RoleShape::by_position},
    {StateRole::concave_corners, "corners", RoleShape::by_position},
    {StateRole::border_sides, "bordersTiles", RoleShape::by_position},
    {StateRole::border_corners, "borderCornersTiles", RoleShape::by_position},
    {StateRole::inner_walls, "innerWallsTiles", RoleShape::by_position},
    {StateRole::inner_wall_corners, "innerWallsCornerTiles", RoleShape::by_position},
    {StateRole::outer_walls, "outerWallsTiles", RoleShape::by_position},
    {StateRole::outer_wall_corners, "outerWallsCornerTiles", RoleShape::by_position},
    {StateRole::fill_variations, "spotTileVariations", RoleShape::list},
}};

struct Roles {
    std::map<StateRole, Picks> by_role;
    [[nodiscard]] const Picks& operator[](StateRole role) const;
    [[nodiscard]] bool has(TileId tile) const;
};

/// A kind of interior, with tiles of its own for the floor and the walls.
struct StateRoom {
    Node node;
    std::string name;
    Roles roles;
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
    Rect box;                          ///< The rectangle around all its tiles.
    std::vector<std::string> rooms{};  ///< The rooms that it furnishes. Empty if it is outdoors.
};

struct StateTileset {
    Node node;
    const Sheet* sheet;
    std::string filename;
    Size tile_size;
    Coord margin = 0;
    Coord spacing = 0;
    Size grid{};  ///< The stored columns and rows. Each is 0 if it is not known.
    TileId tile_count = 0;
    Roles roles{};
    std::vector<StateSpot> spots{};
    std::vector<StateElement> elements{};
    std::vector<StateRoom> rooms{};
    Roles lost_roles{};  ///< The roles that it claims, but another tileset owns.

    [[nodiscard]] Size grid_of_image() const;
    /// Whether the tileset contributes nothing to a map.
    [[nodiscard]] bool is_empty() const;
    /// The tiles that have a role other than variation. A tile with several roles is listed several
    /// times.
    [[nodiscard]] std::vector<TileId> role_list() const;
    /// The tiles that may reach a map, and whose animations are therefore kept.
    [[nodiscard]] std::set<TileId> used_tiles() const;
};

/// Reads a tile id, which is a whole number that is not negative. Unset for any other value,
/// including text.
[[nodiscard]] std::optional<TileId> tile_id(const Value& value) noexcept;
/// Reads the tile id of a role. Unlike tile_id(), it also takes an integer that is written as text.
[[nodiscard]] std::optional<TileId> role_id(const Value& value);

/// Reads the tilesets. Roles are as each tileset claims them.
[[nodiscard]] std::vector<StateTileset> read_state_tilesets(const Node& root,
                                                            const EditorState& state,
                                                            WarningList& warnings);
/// The values that `owner` holds for a role, each with its position.
[[nodiscard]] std::vector<std::pair<std::string, Node>> role_values(Fields& owner,
                                                                    const RoleKind& kind);
/// The tile that `node` gives for a role. Warns and returns nothing if the tileset has no such
/// tile.
[[nodiscard]] std::optional<TileId> role_tile(const Node& node, const StateTileset& tileset,
                                              WarningList& warnings);

}  // namespace tilereel
