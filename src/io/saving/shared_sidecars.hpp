#pragma once

#include <filesystem>
#include <vector>

#include "io/files/output_set.hpp"
#include "io/saving/clip_names.hpp"

namespace tilereel {

struct SharedClips {
    std::vector<std::filesystem::path> sidecars;  ///< Those that now hold the clips.
    RenamedClips renamed;                         ///< The clips whose own names were taken.
};

/// Adds each clip to "<its first sheet's stem>.tanim.json" in `folder`, unless it is there already,
/// and leaves whatever else those files hold. The clips are for `map`, which is being saved as
/// `file` and whose sheets all have their files. The set must hold the folder's lock.
[[nodiscard]] SharedClips add_to_shared_sidecars(OutputSet& set, const Map& map,
                                                 const std::filesystem::path& file,
                                                 const TileAnimFile& clips,
                                                 const std::filesystem::path& folder);

}  // namespace tilereel
