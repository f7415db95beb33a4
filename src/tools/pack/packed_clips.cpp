#include "tools/pack/packed_clips.hpp"

#include <utility>

#include "runtime/anim/sheet_lookup.hpp"

namespace tilereel {

PackedClips::PackedClips(std::vector<PlayableClip> clips) : clips_(std::move(clips)) {
    for (const PlayableClip& playable : clips_) {
        frames_.insert(frames_.end(), playable.frames.begin(), playable.frames.end());
    }
}

void PackedClips::add_to(TileAnimFile& sidecar, const Map& packed) const {
    if (clips_.empty() || packed.tilesets.empty()) {
        return;
    }
    const std::vector<std::string> sheets = sheet_paths(packed.tilesets);
    // A frame that names a tile beyond its sheet shows the painted tile, as it did on the source.
    const TileRef no_picture{0, id_range(packed.tilesets[0])};
    auto next = frames_.begin();
    for (const PlayableClip& playable : clips_) {
        TileAnimClip& clip = sidecar.clips.emplace_back(playable.clip);
        clip.where = {};
        for (TileClipFrame& frame : clip.frames) {
            const TileRef tile = next->tileset < 0 ? no_picture : *next;
            frame.sheet = sheets[tile.tileset];
            frame.variant = tile.tile;
            ++next;
        }
    }
    sidecar.tileset = sidecar.clips[0].frames[0].sheet;
}

}  // namespace tilereel
