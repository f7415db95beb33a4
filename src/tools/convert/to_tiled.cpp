#include <iterator>
#include <utility>

#include "tools/convert/bake.hpp"
#include "tools/convert/cell_properties.hpp"
#include "tools/convert/clip_map_images.hpp"
#include "tools/convert/growth.hpp"
#include "tools/convert/losses.hpp"
#include "tools/convert/phaser.hpp"
#include "tools/convert/sparse.hpp"
#include "tools/pack/optimize.hpp"
#include "tools/pack/packer.hpp"

namespace tilereel {

template <std::same_as<ClipSet> Clips>
Map convert_to_tiled(const Map& map, const Clips& clips, const ConvertOptions& options) {
    PixelBudget budget(map);
    if (options.for_phaser) {
        budget.spend_on_packing(map);
    }
    auto [baked, first_new, playable] = bake(map, clips, options.parts);
    move_cell_properties_to_layers(baked);
    const bool rescaled = baked.tile_size != map.tile_size;
    if (options.for_phaser || rescaled) {
        warn_of_lost_clips(baked, playable);
    }
    if (options.for_phaser) {
        if (map.kind == MapKind::clip_map) {
            restore_image_layers(baked, map);
            budget.allow_image_layers(baked);
        }
        pack_for_phaser(baked, budget);
    } else if (rescaled) {
        pack_everything(baked, {});
    } else if (first_new < std::ssize(baked.tilesets)) {
        pack_tilesets(baked, {}, first_new, UnlikeFrames::keep);
    }
    // A Tiled map keeps its own encoding, which may be compressed, unless it is for Phaser.
    if (map.kind == MapKind::clip_map || options.for_phaser) {
        chunk_if_sparse(baked);
    }
    check_cell_growth(map, baked, options.for_phaser);
    return released(std::move(baked));
}

template Map convert_to_tiled(const Map&, const ClipSet&, const ConvertOptions&);

Map convert_to_tiled(const Map& map, const ClipOptions& clips, const ConvertOptions& options) {
    return convert_to_tiled(map, load_clips_for(map, clips), options);
}

}  // namespace tilereel
