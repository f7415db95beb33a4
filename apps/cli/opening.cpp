#include "opening.hpp"

#include <algorithm>

#include "console.hpp"

namespace fs = std::filesystem;

namespace tilereel::cli {

ClipOptions clips_for(const fs::path& map, const Arguments& arguments) {
    ClipOptions options = arguments.binding;
    if (arguments.clips.empty() && !arguments.no_clips) {
        options.tile_clips = sidecars_near(map);
    }
    for (const fs::path& path : arguments.clips) {
        std::error_code error;
        const std::vector<fs::path> files =
            fs::is_directory(path, error) ? find_tileanims(path) : std::vector{path};
        options.tile_clips.insert(options.tile_clips.end(), files.begin(), files.end());
    }
    return options;
}

Outputs outputs_for(const Arguments& arguments) {
    std::vector<fs::path> inputs = arguments.inputs;
    inputs.insert(inputs.end(), arguments.clips.begin(), arguments.clips.end());
    return Outputs(std::move(inputs));
}

std::vector<fs::path> commit(Outputs& outputs) {
    Saved saved = with_progress("writing", [&] { return outputs.commit(); });
    report(saved.warnings);
    return std::move(saved.files);
}

Map open_map(const fs::path& file) {
    Map map = with_progress("loading", [&] { return load_map(file); });
    report(map.warnings);
    return map;
}

TileLayerRenderer open_renderer(const Map& map, const Arguments& arguments) {
    TileLayerRenderer renderer(map, clips_for(map.file, arguments), arguments.layers);
    report(renderer.warnings());
    for (const std::string& name : arguments.hidden_layers) {
        for (std::size_t index = 0; index < renderer.layers().size(); ++index) {
            const LayerInfo& layer = renderer.layers()[index];
            if (layer.name == name ||
                std::count(layer.groups.begin(), layer.groups.end(), name) > 0) {
                renderer.set_layer_visible(index, false);
            }
        }
        if (!renderer.find_layer(name)) {
            report({{Severity::warning,
                     "unknown-layer",
                     {map.file},
                     "no layer that is drawn is named '" + name + "'",
                     "tilereel info lists the layers"}});
        }
    }
    return renderer;
}

}  // namespace tilereel::cli
