#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tilereel/clip.hpp"
#include "tilereel/map.hpp"

// Games load every sidecar near a map, so two clips there must not share a name.
namespace tilereel {

/// Each clip's new name, by its old one.
using RenamedClips = std::map<std::string, std::string>;

[[nodiscard]] bool plays_alike(const TileAnimClip& a, const TileAnimClip& b);

/// Numbers those of the sidecar's clips that the map asks for, if a different clip in `others` has
/// the same name. A clip that only a game triggers keeps its name, which is in the game's code.
[[nodiscard]] RenamedClips avoid_clip_names(TileAnimFile& sidecar, const Map& map,
                                            std::string_view clip_property,
                                            const std::vector<std::filesystem::path>& others);

void rename_clips_in(Map& map, std::string_view clip_property, const RenamedClips& renamed);

}  // namespace tilereel
