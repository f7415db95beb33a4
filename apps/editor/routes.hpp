#pragma once

#include "editing/editing.hpp"
#include "workspace.hpp"

// The handlers of the editor's requests. A comment starts with the keys of the request's JSON body.
// "work" stands for the page's unsaved edits; see page_work.hpp. Each handler throws Error.
namespace tilereel::editor {

using Route = Value (*)(const Workspace&, Fields& request);

/// {path, state, art}: returns each tileset's sheet, its used tiles, and how its animations will
/// play.
Value analyze_state(const Workspace& workspace, Fields& request);
/// {path, state, tilesets}: writes the merged sheet, and returns the new state.
Value merge_tilesets(const Workspace& workspace, Fields& request);
/// {path, state, tileset, oldImage, keys of its grid}: returns the state with that tileset on the
/// new grid, and how many tile references were moved or lost.
Value recut_sheet(const Workspace& workspace, Fields& request);
/// {path, state, force}: builds the state's maps with its saved settings, into its own output
/// folder.
Value build_state(const Workspace& workspace, Fields& request);
/// Returns a zip file of the world in an output folder, if that is still at `version`.
std::string zip_world(const Workspace& workspace, const std::string& path,
                      const std::string& version);
/// Handles POST /generate, the request of the Reldens editor. With a `seed`, it also builds maps.
Value generate_files(const Workspace& workspace, Fields& request);

/// {sidecar, sheets}: returns how each clip of the sidecar plays on the sheets of these names.
Value play_clips(const Workspace& workspace, Fields& request);
/// {path, work}: returns what the page needs to draw a map, with its layers, sheets and sidecars.
Value describe_map(const Workspace& workspace, Fields& request);
/// {path, target, clip, work}: returns the marks (edits of `anim_clip` properties) that give a clip
/// to a tile or a cell. Nothing is written.
Value plan_assignment(const Workspace& workspace, Fields& request);

// Here, `scene` is the key that describe_map() gave, and a sheet's `pixels` is a key too.

/// {scene, view, time, span, anew}: returns the frames of a view for `span` milliseconds, for
/// js/src/webgl.js: JSON, a null byte, and the vertices and pixels. Each frame holds only what
/// differs from the one before, which may be of an earlier request, unless that is begun `anew`.
std::string draw_reel(const Workspace& workspace, Fields& request);
/// {scene, point, time, layer}: returns the tile at a pixel of a map.
Value probe_map(const Workspace& workspace, Fields& request);
/// {scene, view, tiles, clips}: returns the rectangles in which those are painted.
Value find_places(const Workspace& workspace, Fields& request);
/// {sheet, block, duration, run}: returns the runs that are likeliest to be a block's frames, or
/// else the one that is given.
Value propose_frames(const Workspace& workspace, Fields& request);

/// {path, kind}: returns a document for the page to edit.
Value open_document(const Workspace& workspace, Fields& request);
/// {path, base, newer, trees, answers}: returns the trees, which are edits of `base`, as edits of
/// `newer`, and the questions that the first of them raises. Nothing is written.
Value rebase_document(const Workspace& workspace, Fields& request);
/// {work}: returns the files that a save would write, and the risks that it would ask about.
Value foresee_save(const Workspace& workspace, Fields& request);
/// {work, over, agreed}: writes all the edits, or writes nothing and returns the conflicts and the
/// risks. `over` lists the files in which the page's marks win over those on the disk, or whose
/// broken text is set aside. `agreed` lists the risks that the user takes. The reply has no version
/// for a document whose file got more than the page's edits, so the page opens that again.
Value save_work(const Workspace& workspace, Fields& request);
/// {path, work}: writes the page's version of that file under a free name.
Value save_copy(const Workspace& workspace, Fields& request);

/// {work}: returns each changed sheet, with the files whose tile numbers no longer fit its art.
Value list_moved_sheets(const Workspace& workspace, Fields& request);
/// {image, files, corner, leave}: renumbers those files, and returns the repair's id. With `leave`,
/// it notes instead that they fit the image as they are.
Value repair_sheet(const Workspace& workspace, Fields& request);
/// {id, undo}: takes a repair back, or makes it again. It fails if a file has changed since.
Value travel_repair(const Workspace& workspace, Fields& request);

/// Returns the folder's files by kind, each with a stamp that changes when the file does. If the
/// folder is still at `known_revision`, only the revision is returned.
Value list_project(const Workspace& workspace, const std::string& known_revision);
/// {}: returns the diagnostics that `tilereel check` gives for the folder.
Value list_findings(const Workspace& workspace, Fields& request);
/// {sidecar, clip, work}: returns the places where a clip is used.
Value find_uses(const Workspace& workspace, Fields& request);
/// {sidecar, clip, name, work}: returns the other clips that must be renamed with the clip, and
/// the maps that ask for that name already. Nothing is written.
Value plan_renaming(const Workspace& workspace, Fields& request);

}  // namespace tilereel::editor
