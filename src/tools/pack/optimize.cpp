#include <utility>
#include "io/tiled/writer.hpp"

#include "runtime/model/arithmetic.hpp"
#include "runtime/model/limits.hpp"
#include "runtime/model/map_queries.hpp"
#include "tools/convert/bake.hpp"
#include "tools/pack/packer.hpp"
#include "tools/warn.hpp"

namespace tilereel {
namespace {

/// A new map must not replace the one that it came from, and Phaser animates only with a version.
Map released(Map map) {
    map.file.clear();
    if (!map.extra["version"].truthy()) {
        map.extra.set("version", tiled_version);
    }
    return map;
}

std::int64_t pack_everything(Map& map, const OptimizeOptions& options) {
    detach_templates(map);
    scale_layers(map, to_vec(Point{options.scale, options.scale}));
    return pack_tilesets(map, options);
}

/// Enlarging samples objects anew, so it is the packing at the source's own size that is proved.
void verify(const Map& map, const Map& packed, const ClipOptions& clips, OptimizeOptions options) {
    options.verify = false;
    const bool enlarged = std::exchange(options.scale, 1) > 1;
    const RendererOptions layers{.include_hidden_layers = map.kind == MapKind::tiled};
    TileLayerRenderer before(map, clips, layers);
    TileLayerRenderer after(enlarged ? optimize(map, options, clips).map : packed, ClipSet{},
                            layers);
    if (const std::optional<Difference> difference = diff(before, after)) {
        throw Error("not-alike", {map.file},
                    "the packed map would differ, so nothing is written: " + difference->message);
    }
}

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

Optimized optimize(const Map& map, const OptimizeOptions& options, const ClipOptions& clips) {
    if (options.extrude < 0 || options.extrude > 64 || options.max_size < 1 || options.scale < 1 ||
        options.scale > 64) {
        throw Error("bad-value", {},
                    "extrude must be from 0 to 64, scale from 1 to 64, and max_size at least 1");
    }
    Optimized result{bake(map, clips).map};
    for (const Tileset& tileset : map.tilesets) {
        result.tiles_before += tile_count(tileset);
    }
    result.tiles_after = pack_everything(result.map, options);
    result.map = released(std::move(result.map));
    if (options.verify) {
        verify(map, result.map, clips, options);
    }
    return result;
}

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
