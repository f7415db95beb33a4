#include <iterator>
#include <utility>

#include "tools/convert/bake.hpp"
#include "tools/convert/cell_properties.hpp"
#include "tools/convert/phaser.hpp"
#include "tools/convert/sparse.hpp"
#include "tools/pack/optimize.hpp"
#include "tools/pack/packer.hpp"

namespace tilereel {

Map convert_to_tiled(const Map& map, const ClipOptions& clips, const ConvertOptions& options) {
    auto [baked, first_new] = bake(map, clips);
    move_cell_properties_to_layers(baked);
    const bool rescaled = baked.tile_size != map.tile_size;
    if (options.for_phaser) {
        pack_for_phaser(baked);
    } else if (rescaled) {
        pack_everything(baked, {});
    } else if (first_new < std::ssize(baked.tilesets)) {
        pack_tilesets(baked, {}, first_new, UnlikeFrames::keep);
    }
    // A Tiled map keeps its own encoding, which may be compressed, unless it is for Phaser.
    if (map.kind == MapKind::clip_map || options.for_phaser) {
        chunk_if_sparse(baked);
    }
    return released(std::move(baked));
}

}  // namespace tilereel
