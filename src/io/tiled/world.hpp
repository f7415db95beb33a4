#pragma once

#include <functional>
#include <string>

#include "io/files/loading.hpp"
#include "io/json/fields.hpp"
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

/// Loads a map of a world. If its file is missing, the Error points at the world.
[[nodiscard]] Map load_placed_map(const TiledWorld& world, std::size_t index,
                                  const LoadOptions& options, SharedFiles& shared);
/// The rectangle that the grid of `map` covers in a world, if its (0, 0) lies at `position`.
[[nodiscard]] Rect area_at(const Map& map, Point position);

}  // namespace tilereel
