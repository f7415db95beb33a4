#pragma once

#include "editing/editing.hpp"
#include "workspace.hpp"

// The requests that take JSON and give JSON. Each throws Error.
namespace tilereel::editor {

using Route = Value (*)(const Workspace&, Fields& request);

/// {path, state}: each tileset's sheet, used tiles, and animations as they will play.
Value analyze_state(const Workspace& workspace, Fields& request);
/// {path, state, tilesets}: writes the merged sheet, and gives the new state.
Value merge_tilesets(const Workspace& workspace, Fields& request);
/// {path, state, tileset, keys of its grid}: the state with that sheet cut anew, and what it cost.
Value recut_sheet(const Workspace& workspace, Fields& request);
/// {path, state}: writes the maps of its saved settings into an output folder of its own.
Value build_state(const Workspace& workspace, Fields& request);
/// The request of the Reldens editor. With a `seed`, its maps are built too.
Value generate_files(const Workspace& workspace, Fields& request);

// Those below that take "work" read what is not saved yet, as page_work.hpp describes it.

/// {sidecar, sheets}: how each clip of an editable sidecar plays on sheets of these names.
Value play_clips(const Workspace& workspace, Fields& request);
/// {sidecar, sheets, sheet, oldColumns, columns, rows}: its clips, after that sheet was resized.
Value repair_clips(const Workspace& workspace, Fields& request);
/// {path, work}: a scene, with the sheets, targets and sidecars of its map.
Value describe_map(const Workspace& workspace, Fields& request);
/// {path, target, clip, work}: the marks that give a clip to a tile or a cell.
Value plan_assignment(const Workspace& workspace, Fields& request);
/// The PNG file of one of a map's image collections.
std::string draw_collection(const Workspace& workspace, const std::string& map_path,
                            const std::string& name);

/// {path}: an editor state or a sidecar, to be edited.
Value open_document(const Workspace& workspace, Fields& request);
/// {work, over}: writes all of it, or else lists the conflicts. `over` names files whose changes on
/// disk may give way. A document that was merged or replaced gets no version, and is opened again.
Value save_work(const Workspace& workspace, Fields& request);
/// {path, work}: writes that one file as the page has it, under a free name.
Value save_copy(const Workspace& workspace, Fields& request);

/// The files of each kind, with their stamps. Only the revision, if it is the known one.
Value list_project(const Workspace& workspace, const std::string& known_revision);
/// {}: what `check` says of the folder.
Value list_findings(const Workspace& workspace, Fields& request);
/// {sidecar, clip, work}: where a clip is used.
Value find_uses(const Workspace& workspace, Fields& request);
/// {sidecar, clip, name, work}: the marks and the other clips that a new name must reach.
Value plan_renaming(const Workspace& workspace, Fields& request);

}  // namespace tilereel::editor
