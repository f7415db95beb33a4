#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "io/files/output_set.hpp"

namespace tilereel {

/// Adds each clip to "<its first sheet's stem>.tanim.json" in `folder`, unless it is there already,
/// and leaves whatever else those files hold. The clips are for `map`, which is being saved as
/// `file` and whose sheets all have their files. Returns the new names of those whose own are
/// taken.
[[nodiscard]] std::map<std::string, std::string> add_to_shared_sidecars(
    OutputSet& set, const Map& map, const std::filesystem::path& file, const TileAnimFile& clips,
    const std::filesystem::path& folder);

/// Refuses a document with a clip that is over the limit.
void add_sidecar_document(OutputSet& set, const Value& document, const std::filesystem::path& file);

}  // namespace tilereel
