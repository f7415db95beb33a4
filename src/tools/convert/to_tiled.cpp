#include <iterator>
#include <utility>

#include "tools/convert/bake.hpp"
#include "tools/convert/phaser.hpp"
#include "tools/pack/optimize.hpp"
#include "tools/pack/packer.hpp"

namespace tilereel {

Map convert_to_tiled(const Map& map, const ClipOptions& clips, const ConvertOptions& options) {
    auto [baked, first_new] = bake(map, clips);
    const bool rescaled = baked.tile_size != map.tile_size;
    if (options.for_phaser) {
        pack_for_phaser(baked);
    } else if (rescaled) {
        pack_everything(baked, {});
    } else if (first_new < std::ssize(baked.tilesets)) {
        pack_tilesets(baked, {}, first_new, UnlikeFrames::keep);
    }
    return released(std::move(baked));
}

}  // namespace tilereel
