#include "tools/pack/optimize.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/clips/sidecar_names.hpp"
#include "io/tiled/writer.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/scene/borrowed_map.hpp"
#include "tools/convert/bake.hpp"
#include "tools/convert/cell_properties.hpp"
#include "tools/convert/sparse.hpp"
#include "tools/diff/diff.hpp"
#include "tools/pack/packed_clips.hpp"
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

/// Whether the enlarged map shows more than the source's pixels enlarged, which gives a warning.
/// Lengths are scaled exactly, so whatever lay between pixels is sampled anew.
bool is_resampled(const Map& source, const ClipSet& clips, Map& enlarged,
                  const OptimizeOptions& options) {
    const int scale = options.scale;
    if (scale == 1 || enlarges_plainly(enlarged, scale)) {
        return false;
    }
    std::string cause;
    try {
        const Scene before(bake(source, clips, {options.parts}).map, ClipSet{},
                           {.include_hidden_layers = true});
        const Scene after(borrowed(enlarged), ClipSet{}, {.include_hidden_layers = true});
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

void verify(const Map& source, const ClipSet& clips, const Optimized& packed,
            const OptimizeOptions& options) {
    const ClipMapParts& parts = options.parts;
    const auto compare = [&](bool with_hidden_layers) {
        const Scene before(borrowed(source), clips, {with_hidden_layers, parts});
        Scene after(borrowed(packed.map), ClipSet{packed.sidecar.clips, clips.clip_property},
                    {with_hidden_layers});
        if (with_hidden_layers && source.kind == MapKind::clip_map) {
            std::size_t index = 0;
            for (const Layer* layer : all_layers(source)) {
                after.set_layer_visible(index++, can_show(*layer, parts));
            }
        }
        if (const auto difference = diff_enlarged(before, options.scale, after)) {
            throw Error(
                "not-alike", {source.file},
                "the packed map would differ, so nothing is written: " + difference->message);
        }
    };
    compare(false);
    // Hidden layers are compared in a second pass, since they could cover a difference in a visible
    // one.
    if (std::ranges::any_of(all_layers(source),
                            [](const Layer* layer) { return !layer->visible; })) {
        compare(true);
    }
}

}  // namespace

Map released(Map map) {
    map.file.clear();
    forget_sidecars(map);
    if (!map.format_version.truthy()) {
        map.format_version = tiled_version;
    }
    return map;
}

std::int64_t pack_everything(Map& map, const OptimizeOptions& options, UnlikeFrames unlike,
                             std::span<TileRef> clip_frames) {
    detach_templates(map);
    enlarge_lengths(map, options.scale);
    return pack_tilesets(map, options, 0, unlike, clip_frames);
}

Optimized pack_map(const Map& map, const OptimizeOptions& options, const ClipSet& clips,
                   UnlikeFrames unlike) {
    if (options.extrude < 0 || options.extrude > 64 || options.max_size < 1 || options.scale < 1 ||
        options.scale > 64) {
        throw Error("bad-value", {},
                    "extrude must be from 0 to 64, scale from 1 to 64, and max_size at least 1");
    }
    Baked baked =
        bake(map, clips,
             {options.parts,
              options.drop_unused_clips ? ClipsWritten::those_asked_for : ClipsWritten::all,
              !options.drop_unused_clips, options.keep_unpainted_animations});
    Optimized result{std::move(baked.map)};
    if (options.drop_unused_clips) {
        baked.clips.clear();
    }
    std::vector<std::filesystem::path>& inputs = result.map.sources;
    for (const PlayableClip& playable : baked.clips) {
        if (const std::filesystem::path& file = playable.clip.where.file;
            !file.empty() && std::ranges::find(inputs, file) == inputs.end()) {
            inputs.push_back(file);
        }
    }
    for (const Tileset& tileset : map.tilesets) {
        result.tiles_before += tile_count(tileset);
    }
    std::ranges::move(baked.tag_clips, std::back_inserter(baked.clips));
    PackedClips kept(std::move(baked.clips));
    result.tiles_after = pack_everything(result.map, options, unlike, kept.frames());
    kept.add_to(result.sidecar, result.map);
    move_cell_properties_to_layers(result.map);
    result.resampled = is_resampled(map, clips, result.map, options);
    if (options.verify && result.resampled) {
        OptimizeOptions unscaled = options;
        unscaled.scale = 1;
        static_cast<void>(pack_map(map, unscaled, clips, unlike));
    } else if (options.verify) {
        verify(map, clips, result, options);
    }
    if (map.kind == MapKind::clip_map) {
        chunk_if_sparse(result.map);
    }
    result.map = released(std::move(result.map));
    return result;
}

template <std::same_as<ClipSet> Clips>
Optimized optimize(const Map& map, const OptimizeOptions& options, const Clips& clips) {
    return pack_map(map, options, clips, UnlikeFrames::keep);
}

template Optimized optimize(const Map&, const OptimizeOptions&, const ClipSet&);

Optimized optimize(const Map& map, const OptimizeOptions& options, const ClipOptions& clips) {
    return optimize(map, options, load_clips_for(map, clips));
}

}  // namespace tilereel
