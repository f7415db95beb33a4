#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "io/files/output_set.hpp"
#include "tilereel/clip.hpp"
#include "tilereel/tileset.hpp"

namespace tilereel {

/// Adds `clip` to `sidecar`. If its name is empty or taken it gets a number, with a warning.
void add_named_clip(TileAnimFile& sidecar, TileAnimClip clip, const Location& where,
                    std::set<std::string>& names);

/// Adds a sidecar with a clip for each tag, or with one for the whole timeline if there is no tag.
/// Beside it goes a PNG sheet whose tile n is frame n. `source` is the timeline's file.
void add_timeline_as_sidecar(OutputSet& set, const SheetTimeline& timeline,
                             const std::filesystem::path& source,
                             const std::filesystem::path& output);

}  // namespace tilereel
