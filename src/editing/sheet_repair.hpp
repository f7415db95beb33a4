#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "check/survey.hpp"
#include "editing/drafts.hpp"
#include "editing/sheet_history.hpp"

// Keeps a project's maps, tilesets, templates and sidecars on their art when a sheet changes.
namespace tilereel {

/// The sheet that a sidecar's frames mean by `name`: that of a map which gets the sidecar, or else
/// of any map or editor state.
[[nodiscard]] std::optional<CutImage> sheet_meant(const Survey& survey,
                                                  const std::filesystem::path& sidecar,
                                                  const std::string& name);

/// Tells `history` of sheets that changed their width before it began. Tiled's files state the size
/// that their tile numbers mean.
void note_unseen_changes(const Survey& survey, SheetHistory& history);

struct FileRepair {
    std::string before{};
    std::string after{};
    SheetHistory::Fit fit{};
    std::int64_t lost = 0;  ///< Cells, objects and frames whose art is gone.
};

struct SheetRepair {
    std::map<std::filesystem::path, FileRepair> files;
    bool is_guessed = false;  ///< Whether the pixels did not tell where the art went.
};

/// The new text of each file whose numbers mean an older version of `image`. Where the pixels do
/// not tell, the old art is taken to lie in that corner; see moves_to_corner(). A file that needs
/// no change is noted in `history` as fitting the latest version. One that cannot be read is left
/// for a later repair. A sidecar among the drafts is taken as it is there.
[[nodiscard]] SheetRepair plan_sheet_repair(const Survey& survey, const Drafts& drafts,
                                            SheetHistory& history,
                                            const std::filesystem::path& image, Point corner_taken);

}  // namespace tilereel
