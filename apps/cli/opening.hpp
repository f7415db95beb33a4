#pragma once

#include "arguments.hpp"
#include "tilereel/outputs.hpp"

// What every command that loads a map shares.
namespace tilereel::cli {

/// The sidecars that the command line names, or else those in the usual places.
[[nodiscard]] ClipOptions clips_for(const std::filesystem::path& map, const Arguments& arguments);

/// Outputs that replace none of the files that the command line names.
[[nodiscard]] Outputs outputs_for(const Arguments& arguments);
/// Commits, reports the warnings of saving, and lists the files.
std::vector<std::filesystem::path> commit(Outputs& outputs);
/// Loads a map and reports its warnings.
[[nodiscard]] Map open_map(const std::filesystem::path& file);
/// A renderer with the command line's clips and layers. It reports its warnings.
[[nodiscard]] TileLayerRenderer open_renderer(const Map& map, const Arguments& arguments);

}  // namespace tilereel::cli
