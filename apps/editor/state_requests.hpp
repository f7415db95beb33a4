#pragma once

#include "editing/editing.hpp"
#include "tilereel/pipeline.hpp"
#include "workspace.hpp"

// What the routes for editor states share.
namespace tilereel::editor {

/// A state whose sheets are sought as if it were saved at the request's path.
[[nodiscard]] EditorState state_from(const Workspace& workspace, Fields& request, Value document,
                                     MissingImages missing);
/// The same, for the request's own `state`.
[[nodiscard]] EditorState state_in(const Workspace& workspace, Fields& request,
                                   MissingImages missing);

}  // namespace tilereel::editor
