#pragma once

#include "io/tiled/document.hpp"
#include "io/tiled/properties.hpp"

namespace tilereel {

/// The Tiled version whose format we write.
inline constexpr std::string_view tiled_version = "1.10";

/// The text of `file`: XML if its extension says so, and otherwise JSON. Whatever the format
/// cannot hold is added to `warnings`.
[[nodiscard]] std::string write_tiled_map(const Map& map, const std::filesystem::path& file,
                                          Diagnostics& warnings);
/// Throws Error for text that XML cannot hold.
[[nodiscard]] std::string write_tiled_tileset(const Tileset& tileset,
                                              const std::filesystem::path& file);

/// How many cells a file lists for this tile layer, the empty ones included.
[[nodiscard]] double cells_written(const Map& map, const Layer& layer);

// Parts of a tree.
[[nodiscard]] Value tileset_tree(const Tileset& tileset, const Destination& to);
[[nodiscard]] Value tile_tree(const Tile& tile, const Destination& to);
/// Null if there is nothing to save.
[[nodiscard]] Value collision_tree(const TileCollision& collision, const Destination& to);
void add_sheet(Value& owner, const Sheet& sheet, const Destination& to);
/// Readers of JSON, such as Phaser, take the layout of tiles and properties from the version.
void raise_old_version(Value& root);
[[nodiscard]] bool wants_xml(const std::filesystem::path& file);

}  // namespace tilereel
