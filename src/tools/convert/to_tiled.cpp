#include "tools/convert/to_tiled.hpp"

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
#include "tools/pack/packed_clips.hpp"
#include "tools/pack/packer.hpp"

namespace tilereel {
namespace {

ClipMapFiles tiled_files(const Map& map, const ClipSet& clips, const ConvertOptions& options,
                         bool keeps_tags) {
    PixelBudget budget(map);
    if (options.for_phaser) {
        budget.spend_on_packing(map);
    }
    auto [baked, first_new, playable, tag_clips] =
        bake(map, clips, {.parts = options.parts, .keeps_tags = keeps_tags});
    PackedClips tags(std::move(tag_clips));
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
        pack_everything(baked, {}, UnlikeFrames::stretch, tags.frames());
    } else if (first_new < std::ssize(baked.tilesets)) {
        pack_tilesets(baked, {}, first_new, UnlikeFrames::keep, tags.frames());
    }
    // A Tiled map keeps its own encoding, which may be compressed, unless it is for Phaser.
    if (map.kind == MapKind::clip_map || options.for_phaser) {
        chunk_if_sparse(baked);
    }
    check_cell_growth(map, baked, options.for_phaser);
    ClipMapFiles files{released(std::move(baked))};
    tags.add_to(files.sidecar, files.map);
    return files;
}

}  // namespace

ClipMapFiles convert_to_tiled_files(const Map& map, const ClipSet& clips,
                                    const ConvertOptions& options) {
    return tiled_files(map, clips, options, !options.for_phaser);
}

template <std::same_as<ClipSet> Clips>
Map convert_to_tiled(const Map& map, const Clips& clips, const ConvertOptions& options) {
    return tiled_files(map, clips, options, false).map;
}

template Map convert_to_tiled(const Map&, const ClipSet&, const ConvertOptions&);

Map convert_to_tiled(const Map& map, const ClipOptions& clips, const ConvertOptions& options) {
    return convert_to_tiled(map, load_clips_for(map, clips), options);
}

}  // namespace tilereel
