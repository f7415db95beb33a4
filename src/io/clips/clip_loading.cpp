// The parts of the renderer that read files.

#include <iterator>

#include "runtime/model/warnings.hpp"
#include "tilereel/renderer.hpp"

namespace tilereel {

ClipSet load_clips(const ClipOptions& options) {
    ClipSet set{options.parsed_clips, options.clip_property, options.load_optional_anim,
                options.tile_clips};
    for (const std::filesystem::path& file : options.tile_clips) {
        TileAnimFile content = load_tile_anim_file(file);
        std::move(content.clips.begin(), content.clips.end(), std::back_inserter(set.clips));
        append(set.warnings, content.warnings);
    }
    return set;
}

TileLayerRenderer::TileLayerRenderer(const Map& map, const ClipOptions& clips,
                                     const RendererOptions& options)
    : TileLayerRenderer(map, load_clips(clips), options) {}

void TileLayerRenderer::reload_clips(const ClipOptions& clips) { set_clips(load_clips(clips)); }

}  // namespace tilereel
