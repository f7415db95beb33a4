#pragma once

#include "arguments.hpp"

// What every command that loads a map shares.
namespace tilereel::cli {

/// The sidecars that the command line names, or else those in the usual places.
[[nodiscard]] ClipOptions clips_for(const std::filesystem::path& map, const Arguments& arguments);

/// Loads a map and reports its warnings.
[[nodiscard]] Map open_map(const std::filesystem::path& file);
/// A renderer with the command line's clips and layers. It reports its warnings.
[[nodiscard]] TileLayerRenderer open_renderer(const Map& map, const Arguments& arguments);

}  // namespace tilereel::cli
