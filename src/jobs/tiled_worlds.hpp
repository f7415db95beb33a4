#pragma once

#include <optional>

#include "jobs/run.hpp"

// The jobs that take a Tiled world, and what they share with those for one map.
namespace tilereel::jobs {

/// Draws the maps of a world that are in view. The camera counts from the top left of the world's
/// bounds.
[[nodiscard]] ExportResult render_tiled_world(Run& run, const Input& input,
                                              const std::filesystem::path& output,
                                              const ExportOptions& options, const Layers& layers,
                                              const Settings& settings);
/// Adds a world to the run's outputs, with each of its maps converted beside it.
void convert_tiled_world(Run& run, const Input& input, const std::filesystem::path& output,
                         const Conversion& conversion, const Settings& settings);

/// Hides the layers and groups with this name. Returns whether any of them is drawn.
bool hide_layers(Scene& scene, const std::string& name);
/// The warning for a name for which that returned false.
[[nodiscard]] Diagnostic unknown_layer(const std::filesystem::path& file, const std::string& name);
/// Adds a converted map to the run's outputs, and returns it. A scene for Godot gives nothing.
std::optional<Map> add_conversion(Run& run, const Map& map, const ClipSet& clips,
                                  const std::filesystem::path& output,
                                  const Conversion& conversion);

}  // namespace tilereel::jobs
