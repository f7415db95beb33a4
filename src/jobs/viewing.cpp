// The jobs that look at maps, and change none.

#include <memory>

#include "jobs/tiled_worlds.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/tiled_world.hpp"

namespace fs = std::filesystem;

namespace tilereel::jobs {
namespace {

Scene load_scene(Run& run, const MapInput& input, const Layers& layers) {
    const std::shared_ptr<const Map> map = run.load(input);
    Scene scene(map, run.clips_of(*map), {.parts = layers.parts});
    run.warn(scene.warnings());
    for (const std::string& name : layers.hidden) {
        if (!hide_layers(scene, name)) {
            run.warn({unknown_layer(map->file, name)});
        }
    }
    return scene;
}

/// The input's own scene, or a new one, which is kept in `made`.
const Scene& scene_of(Run& run, const PictureInput& input, const Layers& layers,
                      std::optional<Scene>& made) {
    if (const auto* given = std::get_if<std::reference_wrapper<const Scene>>(&input)) {
        return *given;
    }
    const Input* place = std::get_if<Input>(&input);
    return made.emplace(
        load_scene(run, place != nullptr ? MapInput(*place) : std::get<1>(input), layers));
}

ExportResult render_map(Run& run, const PictureInput& map, const fs::path& output,
                        const ExportOptions& options, const Layers& layers) {
    std::optional<Scene> made;
    const Scene& scene = scene_of(run, map, layers, made);
    run.confirm_inputs();
    run.begin("drawing");
    return export_picture(scene, output, options);
}

}  // namespace

bool hide_layers(Scene& scene, const std::string& name) {
    for (const LayerInfo& layer : scene.layers()) {
        if (layer.name == name) {
            scene.set_layer_visible(layer.index, false);
        }
    }
    return scene.find_layer(name).has_value();
}

Diagnostic unknown_layer(const fs::path& file, const std::string& name) {
    return {Severity::warning,
            "unknown-layer",
            {file},
            "no layer that is drawn is named " + quote(name),
            "tilereel info lists the layers"};
}

Opened open(const Input& map, const Layers& layers, const Settings& settings) {
    return run_job(settings, [&](Run& run) {
        Scene scene = load_scene(run, map, layers);
        run.confirm_inputs();
        return Opened{std::move(scene), std::move(run.warnings)};
    });
}

Rendered render(const PictureInput& map, const fs::path& output, const ExportOptions& options,
                const Layers& layers, const Settings& settings) {
    return run_job(settings, [&](Run& run) {
        ExportOptions followed = options;
        followed.progress = [&](double share) {
            run.progress("drawing", share);
            if (options.progress) {
                options.progress(share);
            }
        };
        const Input* place = std::get_if<Input>(&map);
        const ExportResult result =
            place != nullptr && is_tiled_world_name(place->file)
                ? render_tiled_world(run, *place, output, followed, layers, settings)
                : render_map(run, map, output, followed, layers);
        run.warn(result.warnings);
        return Rendered{
            {{output}, std::move(run.warnings)}, result.size, result.frames, result.duration};
    });
}

FolderCheck check(const std::vector<fs::path>& paths, const ClipMapParts& parts,
                  const Settings& settings, const FileSource& files) {
    const Run run(settings, {});
    run.begin("checking");
    return check_paths(paths,
                       {settings.clips, searches_for_clips(settings),
                        [&](double share) { run.progress("checking", share); }, parts,
                        settings.loaded_clips, settings.project},
                       files);
}

Compared diff(const PictureInput& a, const PictureInput& b, const fs::path& output,
              const Layers& layers, const Settings& settings) {
    return run_job(settings, [&](Run& run) {
        std::optional<Scene> made_a;
        std::optional<Scene> made_b;
        const Scene& first = scene_of(run, a, layers, made_a);
        const Scene& second = scene_of(run, b, layers, made_b);
        run.begin("comparing");
        const std::optional<Difference> difference =
            &first == &second ? std::nullopt : tilereel::diff(first, second);
        if (difference && !output.empty()) {
            run.set().protect(first.sources());
            run.set().protect(second.sources());
            run.outputs.add_png(draw_difference(first, second, *difference), output);
        }
        return Compared{run.commit(), difference};
    });
}

}  // namespace tilereel::jobs
