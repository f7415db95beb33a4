#include "tools/pack/optimize.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/tiled/writer.hpp"
#include "runtime/model/map_queries.hpp"
#include "tools/convert/bake.hpp"
#include "tools/convert/cell_properties.hpp"
#include "tools/convert/sparse.hpp"
#include "tools/diff/diff.hpp"
#include "tools/pack/packer.hpp"
#include "tools/warn.hpp"

namespace tilereel {
namespace {

/// Whether an enlarged map draws only whole tiles, at their own size, on whole pixels of its
/// source.
bool enlarges_plainly(const Map& enlarged, int scale) {
    bool plain = enlarged.orientation == Orientation::orthogonal &&
                 std::ranges::all_of(enlarged.tilesets, [](const Tileset& tileset) {
                     return tileset.sheet && !tileset.fit_to_grid;
                 });
    for_each_layer(enlarged.layers, [&](const Layer& layer) {
        plain = plain && std::fmod(layer.offset.x, scale) == 0 &&
                std::fmod(layer.offset.y, scale) == 0 &&
                std::ranges::none_of(
                    layer.objects, [](const MapObject& object) { return object.tile.has_value(); });
    });
    return plain;
}

/// Lengths are enlarged exactly, so whatever lay between pixels is sampled anew. Warns if that
/// shows.
bool is_resampled(const Map& source, const ClipOptions& clips, Map& enlarged, int scale) {
    if (scale == 1 || enlarges_plainly(enlarged, scale)) {
        return false;
    }
    std::string cause;
    try {
        TileLayerRenderer before(bake(source, clips).map, ClipSet{},
                                 {.include_hidden_layers = true});
        TileLayerRenderer after(enlarged, ClipSet{}, {.include_hidden_layers = true});
        const std::optional<Difference> difference = diff_enlarged(before, scale, after);
        if (!difference) {
            return false;
        }
        cause = fmt::format("is not the source's pixels {} times as large: {}", scale,
                            difference->message);
    } catch (const Error& error) {  // A map that is too large to compare can still be packed.
        cause = "could not be compared with the source: " + error.diagnostic().message;
    }
    warn_once(enlarged, source.file, "approximated", "the enlarged picture " + cause,
              "what is turned, stretched or between two pixels is drawn more finely when enlarged");
    return true;
}

void verify(const Map& source, const ClipOptions& clips, const Map& packed, int scale) {
    const RendererOptions layers{.include_hidden_layers = source.kind == MapKind::tiled};
    TileLayerRenderer before(source, clips, layers);
    TileLayerRenderer after(packed, ClipSet{}, layers);
    if (const std::optional<Difference> difference = diff_enlarged(before, scale, after)) {
        throw Error("not-alike", {source.file},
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

std::int64_t pack_everything(Map& map, const OptimizeOptions& options, UnlikeFrames unlike) {
    detach_templates(map);
    enlarge_layers(map, options.scale);
    return pack_tilesets(map, options, 0, unlike);
}

Optimized pack_map(const Map& map, const OptimizeOptions& options, const ClipOptions& clips,
                   UnlikeFrames unlike) {
    if (options.extrude < 0 || options.extrude > 64 || options.max_size < 1 || options.scale < 1 ||
        options.scale > 64) {
        throw Error("bad-value", {},
                    "extrude must be from 0 to 64, scale from 1 to 64, and max_size at least 1");
    }
    Optimized result{bake(map, clips).map};
    move_cell_properties_to_layers(result.map);
    for (const Tileset& tileset : map.tilesets) {
        result.tiles_before += tile_count(tileset);
    }
    result.tiles_after = pack_everything(result.map, options, unlike);
    result.resampled = is_resampled(map, clips, result.map, options.scale);
    if (options.verify && result.resampled) {
        OptimizeOptions unscaled = options;
        unscaled.scale = 1;
        static_cast<void>(pack_map(map, unscaled, clips, unlike));
    } else if (options.verify) {
        verify(map, clips, result.map, options.scale);
    }
    if (map.kind == MapKind::clip_map) {
        chunk_if_sparse(result.map);
    }
    result.map = released(std::move(result.map));
    return result;
}

Optimized optimize(const Map& map, const OptimizeOptions& options, const ClipOptions& clips) {
    return pack_map(map, options, clips, UnlikeFrames::keep);
}

}  // namespace tilereel
