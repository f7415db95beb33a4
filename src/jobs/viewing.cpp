// The jobs that look at maps, and change none.

#include <algorithm>

#include "jobs/run.hpp"
#include "runtime/model/text.hpp"
#include "runtime/raster/renderer_state.hpp"

namespace fs = std::filesystem;

namespace tilereel::jobs {
namespace {

void hide_layers(Run& run, TileLayerRenderer& renderer, const std::string& name,
                 const fs::path& map) {
    for (std::size_t index = 0; index < renderer.layers().size(); ++index) {
        const LayerInfo& layer = renderer.layers()[index];
        if (layer.name == name || std::ranges::count(layer.groups, name) > 0) {
            renderer.set_layer_visible(index, false);
        }
    }
    if (!renderer.find_layer(name)) {
        run.warn({{Severity::warning,
                   "unknown-layer",
                   {map},
                   "no layer that is drawn is named " + quote(name),
                   "tilereel info lists the layers"}});
    }
}

TileLayerRenderer renderer_of(Run& run, const Map& map, const Layers& layers) {
    TileLayerRenderer renderer(map, run.clips_of(map),
                               {.layer_opacity = layers.parts.layer_opacity,
                                .object_layers = layers.parts.object_layers,
                                .image_layers = layers.parts.image_layers});
    run.warn(renderer.warnings());
    for (const std::string& name : layers.hidden) {
        hide_layers(run, renderer, name, map.file);
    }
    return renderer;
}

/// The input's own renderer, or a new one, which is kept in `made`.
TileLayerRenderer& renderer_of(Run& run, const PictureInput& input, const Layers& layers,
                               std::optional<TileLayerRenderer>& made) {
    if (const auto* given = std::get_if<std::reference_wrapper<TileLayerRenderer>>(&input)) {
        return *given;
    }
    const Input* place = std::get_if<Input>(&input);
    const Map& map = run.load(place != nullptr ? MapInput(*place) : std::get<1>(input));
    return made.emplace(renderer_of(run, map, layers));
}

}  // namespace

Opened open(const Input& map, const Layers& layers, const Settings& settings) {
    return run_job(settings, [&](Run& run) {
        run.begin("loading");
        run.will_read(map);
        Map loaded = load_map(map.file, {.files = map.files});
        TileLayerRenderer renderer = renderer_of(run, run.load(std::cref(loaded)), layers);
        run.confirm_inputs();
        return Opened{std::move(loaded), std::move(renderer), std::move(run.warnings)};
    });
}

Rendered render(const PictureInput& map, const fs::path& output, const ExportOptions& options,
                const Layers& layers, const Settings& settings) {
    return run_job(settings, [&](Run& run) {
        std::optional<TileLayerRenderer> made;
        TileLayerRenderer& renderer = renderer_of(run, map, layers, made);
        run.confirm_inputs();
        run.begin("drawing");
        ExportOptions followed = options;
        followed.progress = [&](double share) {
            run.progress("drawing", share);
            if (options.progress) {
                options.progress(share);
            }
        };
        const ExportResult result = export_picture(renderer, output, followed);
        run.warn(result.warnings);
        return Rendered{
            {{output}, std::move(run.warnings)}, result.size, result.frames, result.duration};
    });
}

FolderCheck check(const std::vector<fs::path>& paths, const ClipMapParts& parts,
                  const Settings& settings, const FileSource& files) {
    const Run run(settings, {});
    run.begin("checking");
    return check_paths(
        paths,
        {settings.clips, searches_for_clips(settings),
         [&](double share) { run.progress("checking", share); }, parts, settings.loaded_clips},
        files);
}

Compared diff(const PictureInput& a, const PictureInput& b, const fs::path& output,
              const Layers& layers, const Settings& settings) {
    return run_job(settings, [&](Run& run) {
        std::optional<TileLayerRenderer> made_a;
        std::optional<TileLayerRenderer> made_b;
        TileLayerRenderer& first = renderer_of(run, a, layers, made_a);
        TileLayerRenderer& second = renderer_of(run, b, layers, made_b);
        run.begin("comparing");
        const std::optional<Difference> difference =
            &first == &second ? std::nullopt : tilereel::diff(first, second);
        if (difference && !output.empty()) {
            run.set().protect(RendererState::of(first).scene.sources);
            run.set().protect(RendererState::of(second).scene.sources);
            run.outputs.add_png(draw_difference(first, second, *difference), output);
        }
        return Compared{run.commit(), difference};
    });
}

}  // namespace tilereel::jobs
