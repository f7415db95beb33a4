#pragma once

#include <functional>
#include <string>

#include "io/json/fields.hpp"
#include "tilereel/map.hpp"
#include "tilereel/tiled_world.hpp"

namespace tilereel {

/// Adds the maps that one item of "patterns" matches. An area that is empty is measured later.
using PatternReader = std::function<void(const Node& pattern, TiledWorld& world)>;
/// The reader of patterns for a world among `files`. It lists the world's folder once.
[[nodiscard]] PatternReader pattern_reader(const FileSource& files);

/// Reads the world in `text`, which is the content of `file`. Throws Error.
[[nodiscard]] TiledWorld read_world(std::string text, const std::filesystem::path& file,
                                    const FileSource& files, const PatternReader& read_pattern);
/// The text of a world that lists its maps, when it is saved as `file`.
[[nodiscard]] std::string write_world(const TiledWorld& world, const std::filesystem::path& file);

/// Throws Error, which points at the world, if the file of one of its maps is missing.
void require_placed_map(const TiledWorld& world, std::size_t index, const FileSource& files);
/// The area that a map of a world really covers. Only an infinite map's tilesets and layers are
/// read for it. Throws Error.
[[nodiscard]] Rect measure_placed_map(const TiledWorld& world, std::size_t index,
                                      const FileSource& files);
/// The rectangle that the grid of `map` covers in a world, if its (0, 0) lies at `position`.
[[nodiscard]] Rect area_at(const Map& map, Point position);

}  // namespace tilereel
