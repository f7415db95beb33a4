#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "runtime/anim/sheet_lookup.hpp"
#include "tilereel/clip.hpp"

// The sidecars near a map may belong to other maps. These functions tell which clips are the map's
// own. `sheets` are its sheet_paths().
namespace tilereel {

/// Whether the sidecar is "town.tanim.json", "town-2.tanim.json" and so on, for a map named
/// "town.*".
[[nodiscard]] bool is_named_after(const std::filesystem::path& sidecar,
                                  const std::filesystem::path& map);
/// Whether any of the clip's frames names one of the sheets.
[[nodiscard]] bool fits(const TileAnimClip& clip, const SheetLookup& sheets);

/// Sorts sidecars: those named after the map, then those named after one of its sheets, then the
/// rest.
[[nodiscard]] std::vector<std::filesystem::path> closest_first(
    const std::vector<std::filesystem::path>& sidecars, const std::filesystem::path& map,
    const std::vector<std::string>& sheets);

/// Of the clips of one name, puts the closest that fits first. It drops the others if they fit no
/// sheet, or if the map's own sidecar overrules them. Any that remain get the binder's warning.
void choose_own_clips(ClipSet& set, const std::filesystem::path& map,
                      const std::vector<std::string>& sheets);

}  // namespace tilereel
