#pragma once

#include <span>
#include <vector>

#include "tools/convert/bake.hpp"

namespace tilereel {

/// Carries a map's clips through packing, so that their frames follow the tiles to the new sheets.
class PackedClips {
public:
    explicit PackedClips(std::vector<PlayableClip> clips);

    /// The tiles of all the clips' frames, for pack_tilesets() to move.
    [[nodiscard]] std::span<TileRef> frames() noexcept { return frames_; }
    /// Adds the clips to `sidecar`, with their frames on the sheets of `packed`.
    void add_to(TileAnimFile& sidecar, const Map& packed) const;

private:
    std::vector<PlayableClip> clips_;
    std::vector<TileRef> frames_;
};

}  // namespace tilereel
