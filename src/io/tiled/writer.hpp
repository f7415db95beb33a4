#pragma once

#include "io/tiled/document.hpp"
#include "io/tiled/properties.hpp"

namespace tilereel {

/// The Tiled version whose format we write.
inline constexpr std::string_view tiled_version = "1.10";

/// The text of `map` when it is saved as `file`: XML if the extension says so, and otherwise JSON.
/// Each thing that the format cannot hold is named in `warnings`.
[[nodiscard]] std::string write_tiled_map(const Map& map, const std::filesystem::path& file,
                                          Diagnostics& warnings);
/// The text of `tileset` when it is saved as `file`. Throws Error for text that XML cannot hold.
[[nodiscard]] std::string write_tiled_tileset(const Tileset& tileset,
                                              const std::filesystem::path& file);

/// How many cells a file lists for this tile layer, the empty ones included.
[[nodiscard]] double cells_written(const Map& map, const Layer& layer);

// Each of these makes one part of a document's tree.
[[nodiscard]] Value tileset_tree(const Tileset& tileset, const Destination& to);
[[nodiscard]] Value tile_tree(const Tile& tile, const Destination& to);
/// The tree of a tile's collision shapes. It is null if there is nothing to save.
[[nodiscard]] Value collision_tree(const TileCollision& collision, const Destination& to);
/// Adds all of an object's keys but its id, without those that it inherits from its template. `gid`
/// is that of its tile, if it has one.
void add_object_keys(Value& tree, const MapObject& object, Gid gid, const Destination& to);
void add_sheet(Value& owner, const Sheet& sheet, const Destination& to);
/// Replaces a version from before 1.2 with ours. Readers of JSON, such as Phaser, take the layout
/// of tiles and properties from the version, and we write only the later layout.
void raise_old_version(Value& root);
[[nodiscard]] bool wants_xml(const std::filesystem::path& file);

}  // namespace tilereel
