#pragma once

#include <filesystem>

#include "editing/sheet_history.hpp"
#include "io/json/fields.hpp"
#include "tilereel/pipeline.hpp"

// Keeps the picks of an editor state on their art. A `version` is that of the image on which the
// page's picks were made; 0 takes the one that the saved state fits.
namespace tilereel {

/// Null if the picks of that tileset are still on their art, as far as `history` knows. Otherwise
/// {isGuessed, isMisplaced}: whether the pixels fail to tell where the art went, and whether tiles
/// may have new numbers.
[[nodiscard]] Value moved_art_tree(const EditorState& state, std::size_t index,
                                   SheetHistory& history, SheetHistory::Version version);

/// {state, shifted, lost, isGuessed, from, to}: the state with one tileset measured again, and its
/// picks on their art. `from` and `to` are the versions of the image, or 0. The request has
/// `tileset`, an index, and any of `version`, `corner`, `tileWidth`, `tileHeight`, `margin` and
/// `spacing`. With `byCell`, picks keep their cells. `old_image` is the tileset's earlier image, if
/// it had another.
[[nodiscard]] Value recut_tileset(const EditorState& state, SheetHistory& history,
                                  const std::filesystem::path& old_image, Fields& request);

/// The request's `corner`, for moves_to_corner(): 0 to 3, row by row.
[[nodiscard]] Point corner_in(Fields& request);

}  // namespace tilereel
