#include "io/tiled/writer.hpp"
#include "runtime/model/map_queries.hpp"
#include "tools/convert/bake.hpp"
#include "tools/pack/optimize.hpp"
#include "tools/pack/packer.hpp"
#include "tools/warn.hpp"

namespace tilereel {
namespace {

/// Phaser loops every animation, by a clock that starts again each hour.
void stretch_last_frames(Map& map) {
    constexpr std::int64_t hour_ms = 3'600'000;
    for (Tileset& tileset : map.tilesets) {
        for (Tile& tile : tileset.tiles) {
            std::vector<TileFrame>& frames = tile.animation;
            const auto held =
                std::find_if(frames.begin(), frames.end(),
                             [](const TileFrame& frame) { return frame.duration_ms == 0; });
            if (held == frames.end()) {
                continue;
            }
            held->duration_ms = hour_ms;
            if (held != frames.begin()) {
                warn_once(map, map.file, "approximated",
                          "Phaser cannot hold a frame for ever, so animations that play once start "
                          "again after an hour");
            }
            frames.erase(held + 1, frames.end());
        }
    }
}

}  // namespace

Map convert_to_tiled(const Map& map, const ClipOptions& clips, const ConvertOptions& options) {
    auto [baked, first_new] = bake(map, clips);
    if (options.for_phaser) {
        stretch_last_frames(baked);
        for_each_layer(baked.layers, [](Layer& layer) { layer.encoding = CellEncoding::csv; });
        baked.extra.set("version", tiled_version);
    }
    const bool rescaled = baked.tile_size != map.tile_size;
    if (options.for_phaser || rescaled) {
        pack_everything(baked, {});
    } else if (first_new < std::ssize(baked.tilesets)) {
        pack_tilesets(baked, {}, first_new);
    }
    return released(std::move(baked));
}

}  // namespace tilereel
