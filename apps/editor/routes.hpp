#pragma once

#include "io/editing.hpp"
#include "workspace.hpp"

// The requests that take JSON and give JSON. Each throws Error.
namespace tilereel::editor {

using Route = Value (*)(const Workspace&, Fields& request);

/// {path, state}: each tileset's sheet, used tiles, and animations as they will play.
Value analyze_state(const Workspace& workspace, Fields& request);
/// {path, state, tilesets}: writes the merged sheet, and gives the new state.
Value merge_tilesets(const Workspace& workspace, Fields& request);
/// The request of the Reldens editor. With a `seed`, a map is built too.
Value generate_files(const Workspace& workspace, Fields& request);

/// {sidecar}: each clip's frames in playing order.
Value play_clips(const Workspace& workspace, Fields& request);
/// {sidecar}: the same as it is edited, and as it is saved.
Value fold_sidecar(const Workspace& workspace, Fields& request);
Value unroll_sidecar(const Workspace& workspace, Fields& request);
/// {path, sidecarPath, sidecar, assignments}: a map as sprites, tracks and where each track plays.
Value describe_scene(const Workspace& workspace, Fields& request);
/// {path, version, assignments}: changes those properties in the map's files, and nothing else.
Value save_assignments(const Workspace& workspace, Fields& request);

}  // namespace tilereel::editor
