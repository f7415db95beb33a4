#pragma once

#include "io/saving/companions.hpp"
#include "tilereel/pipeline.hpp"

namespace tilereel {

/// Finds the sheets of a state that is already parsed, as if it had been read from `file`.
[[nodiscard]] EditorState editor_state_from(Value document, const std::filesystem::path& file,
                                            const LoadOptions& options = {});

/// The state's own file and those of its sheets.
[[nodiscard]] std::vector<std::filesystem::path> files_of(const EditorState& state);

/// Adds the state and its sheets to `set`, as Outputs::add_editor_state() does. The state goes to
/// the set's main file.
void add_state_files(OutputSet& set, const EditorState& state, Companions::Plan plan);

}  // namespace tilereel
