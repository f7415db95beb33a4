#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "io/files/loading.hpp"
#include "io/json/fields.hpp"
#include "io/json/json_parser.hpp"
#include "runtime/model/map_queries.hpp"

// The map JSON that tile clips belong to.
namespace tilereel {

[[nodiscard]] Map read_clip_map(ParsedJson& json, const std::filesystem::path& file,
                                Loading& loading);
/// The text of `file`. The origin shift is undone. Throws Error if it would be too large to read.
[[nodiscard]] std::string write_clip_map(const Map& map, const std::filesystem::path& file);

/// Whether these keys lead to a layer's cells.
[[nodiscard]] bool holds_cells(KeyPath keys);
/// "x;y", with any one ASCII punctuation mark between the numbers.
[[nodiscard]] std::optional<Point> parse_point(std::string_view text) noexcept;
[[nodiscard]] std::string format_point(Point point);
[[nodiscard]] Point read_point(const Node& node);
/// The members of an object that may be absent.
[[nodiscard]] Properties read_plain_properties(const std::optional<Node>& object);
/// In this format, null stands for an absent value only where the key is optional in the editor.
void reject_nulls(const Node& object, std::initializer_list<std::string_view> keys);
/// Whether `key` names the `special` mode. An unknown mode reads as `usual`, with a warning.
[[nodiscard]] bool is_mode(Fields& fields, std::string_view key, std::string_view special,
                           std::string_view usual, WarningList& warnings);

/// Reads the keys that only a clip map's cell has, and keeps those that are left as unknown ones.
void read_cell_keys(Fields& fields, Cell& cell);
// Each gives the keys of an element that only a clip map has, followed by its unknown keys. An
// object's "animation" is the one that it was loaded with.
[[nodiscard]] Value clip_map_keys(const Cell& cell);
[[nodiscard]] Value clip_map_keys(const MapObject& object);

/// What the object at `node` plays: its own `animation`, or else that of its tileset, which may be
/// null. With a malformed one it stands still, and gives a warning.
[[nodiscard]] std::optional<ObjectAnimation> read_object_animation(const Node& node,
                                                                   const Tileset* tileset,
                                                                   WarningList& warnings);
/// Warns if an object's frames are not all on its sheet.
void check_object_frames(const Node& node, const MapObject& object, const TileCatalog& catalog,
                         WarningList& warnings);
/// Makes the tree of an object say what it plays, unless it does so already.
void write_object_animation(const MapObject& object, const Tileset* tileset, Value& tree);

/// Gives the index of the tileset with a path, or -1.
using TilesetByPath = std::function<int(const std::string&)>;
/// The groups that have any usable rule. A malformed rule is skipped with a warning.
[[nodiscard]] std::vector<AutotileGroup> read_autotile_groups(const Node& project_state,
                                                              const TilesetByPath& tileset_by_path,
                                                              WarningList& warnings);

// A game can change more of a scene than tilemap-editor has keys for. The rest is saved under one
// key of the map, a layer or an object, which other programs ignore.
inline constexpr std::string_view own_key = "tilereel";
void read_own_keys(Fields& fields, Layer& layer);
void read_own_keys(Fields& fields, MapObject& object);
/// Moves the map's list of sidecars from its unknown keys, where others under our key stay.
void take_sidecar_paths(Map& map);
void write_own_keys(const Map& map, Value& tree);
void write_own_keys(const Layer& layer, Value& tree);
void write_own_keys(const MapObject& object, Value& tree);

/// The nodes file that belongs to the map; empty if there is none.
[[nodiscard]] std::filesystem::path find_nodes_file(const std::filesystem::path& map_file,
                                                    const LoadOptions& options);
/// The rectangle around a clip map's cells, objects and images, in cells.
[[nodiscard]] Rect cells_with_content(const Map& map);
/// Moves all of those by whole cells.
void move_content(Map& map, Point cells);
/// Moves everything so that nothing lies above or left of the origin, then by
/// `options.offset_tiles`, and grows the map's size to cover it.
void shift_origin(Map& map, Loading& loading);

}  // namespace tilereel
