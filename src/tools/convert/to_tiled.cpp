#include <fmt/format.h>

#include <iterator>
#include <utility>

#include "runtime/model/text.hpp"
#include "tools/convert/bake.hpp"
#include "tools/convert/cell_properties.hpp"
#include "tools/convert/clip_map_images.hpp"
#include "tools/convert/growth.hpp"
#include "tools/convert/losses.hpp"
#include "tools/convert/phaser.hpp"
#include "tools/convert/sparse.hpp"
#include "tools/pack/optimize.hpp"
#include "tools/pack/packer.hpp"
#include "tools/warn.hpp"

namespace tilereel {
namespace {

/// A sidecar names tiles by their place on the source's sheets, so it is of no use on new ones.
void warn_of_lost_clips(Map& repacked, const std::vector<PlayableClip>& clips) {
    std::string names;
    for (const PlayableClip& playable : clips) {
        if (!playable.baked) {
            names += (names.empty() ? "" : ", ") + quote(playable.clip.name);
        }
    }
    if (!names.empty()) {
        warn_once(
            repacked, repacked.file, "not-converted",
            fmt::format("the result has new sheets, so clips that no cell plays are left out: {}",
                        names),
            "paint a cell with each that the game needs, or use optimize, which keeps them");
    }
}

}  // namespace

Map convert_to_tiled(const Map& map, const ClipOptions& clips, const ConvertOptions& options) {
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
    warn_of_unsaved_xml(map, baked);
    warn_of_untyped_properties(map, baked);
    return released(std::move(baked));
}

}  // namespace tilereel
