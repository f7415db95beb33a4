#include "tools/pack/optimize.hpp"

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

}  // namespace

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

}  // namespace tilereel
