// What only Node has: maps from the disk, and the jobs.

#include <charconv>

#include "open_map.hpp"
#include "tilereel/jobs.hpp"
#include "tilereel/json.hpp"
#include "words.hpp"

namespace fs = std::filesystem;

namespace tilereel::js {
namespace {

fs::path path_at(const Request& request, std::string_view key) {
    return request[key] ? request[key].as<fs::path>() : fs::path();
}

jobs::Settings settings_of(const Request& request) {
    return {.clips = clips_named_in(request),
            .nearby_sidecars = !request["clips"],
            .force = request["force"].as<bool>(),
            .project = load_options_in(request).project};
}

jobs::Layers layers_of(const Request& request) {
    jobs::Layers layers{parts_of(request)};
    request["hideLayers"].read_if_given(layers.hidden);
    return layers;
}

/// From a path, or from the number of a TileMap.
jobs::PictureInput picture_of(const Request& source) {
    return source.value().get<std::string>() != nullptr ? jobs::PictureInput(source.as<fs::path>())
                                                        : std::cref(source.held<OpenMap>().scene);
}

/// The seed comes as its digits, since it may be beyond a JavaScript number.
jobs::Generation generation_of(const Request& request) {
    jobs::Generation generation{.for_godot = request["forGodot"].as<bool>()};
    request["extrude"].read_if_given(generation.extrude);
    if (const Request seed = request["seed"]) {
        const std::string& digits = seed.value().text();
        const char* end = digits.data() + digits.size();
        if (std::from_chars(digits.data(), end, generation.seed.emplace()) !=
            std::from_chars_result{end, {}}) {
            seed.refuse("a whole number from 0 to 2^64 - 1");
        }
    }
    return generation;
}

Value report_of(const Saved& saved) {
    return object_of({{"files", array_of(saved.files, cli::as_text)},
                      {"removed", array_of(saved.removed, cli::as_text)},
                      {"warnings", diagnostics_tree(saved.warnings)}});
}

Value open_map(const Request& request) {
    const fs::path file = path_at(request, "input");
    return hold(std::make_shared<OpenMap>(load_map(file, load_options_in(request)),
                                          jobs::clips_for(file, settings_of(request)), request));
}

Value open_world(const Request& request) {
    return world_facts(load_tiled_world(path_at(request, "input")));
}

Value run_optimize(const Request& request) {
    OptimizeOptions options{
        .keep_unpainted_animations = request["keepUnpaintedAnimations"].as<bool>(),
        .verify = request["verify"].as<bool>(),
        .drop_unused_clips = request["dropUnusedClips"].as<bool>(),
        .parts = parts_of(request)};
    request["extrude"].read_if_given(options.extrude);
    request["maxSize"].read_if_given(options.max_size);
    request["scale"].read_if_given(options.scale);
    return report_of(jobs::optimize(path_at(request, "input"), path_at(request, "output"), options,
                                    settings_of(request)));
}

jobs::Conversion conversion_of(const Request& request) {
    jobs::Conversion conversion{{},
                                request["forPhaser"].as<bool>(),
                                path_at(request, "sidecarDir"),
                                parts_of(request),
                                request["forGodot"].as<bool>()};
    if (const Request to = request["to"]) {
        conversion.to =
            to.one_of<MapKind>({{"tiled", MapKind::tiled}, {"clips", MapKind::clip_map}});
    }
    return conversion;
}

Value run_convert(const Request& request) {
    return report_of(jobs::convert(path_at(request, "input"), path_at(request, "output"),
                                   conversion_of(request), settings_of(request)));
}

Value run_save(const Request& request) {
    return report_of(jobs::save(request["input"].held<OpenMap>().scene, path_at(request, "output"),
                                conversion_of(request), settings_of(request)));
}

Value reload_map(const Request& request) {
    scene_in(request).reload();
    return {};
}

Value run_composite(const Request& request) {
    return report_of(jobs::composite(path_at(request, "input"), path_at(request, "output"),
                                     settings_of(request)));
}

Value run_merge(const Request& request) {
    const auto resize = request["resize"].one_of<Resize>(
        {{"bigger", Resize::bigger}, {"smaller", Resize::smaller}, {"never", Resize::never}});
    return report_of(jobs::merge(path_at(request, "input"), path_at(request, "output"),
                                 {.resize = resize}, settings_of(request)));
}

Value run_generate(const Request& request) {
    return report_of(jobs::generate(path_at(request, "input"), path_at(request, "output"),
                                    generation_of(request), settings_of(request)));
}

Value run_build(const Request& request) {
    const Request config = request["config"];
    const jobs::Generated world = jobs::build(
        path_at(request, "input"), path_at(request, "output"), generation_of(request),
        config.value().get<std::string>() != nullptr ? jobs::Input(config.as<fs::path>())
                                                     : jobs::ConfigInput(config.value()),
        settings_of(request));
    const auto describe = [](const auto& each) {
        return object_of({{"sheet", each.sheet},
                          {"name", each.name},
                          {"cells", each.cells},
                          {"dropped", each.dropped}});
    };
    Value report = report_of(world);
    report.set("animations", array_of(world.animations, describe));
    return report;
}

Value run_check(const Request& request) {
    return diagnostics_tree(jobs::check(request["paths"].as<std::vector<fs::path>>(),
                                        parts_of(request), settings_of(request))
                                .diagnostics);
}

Value run_export(const Request& request) {
    ExportOptions options;
    request["time"].read_if_given(options.time);
    request["position"].read_if_given(options.camera);
    request["size"].read_if_given(options.size);
    request["background"].read_if_given(options.background);
    request["scale"].read_if_given(options.scale);
    request["duration"].read_if_given(options.duration);
    const jobs::Rendered result =
        jobs::render(picture_of(request["input"]), path_at(request, "output"), options,
                     layers_of(request), settings_of(request));
    Value report = report_of(result);
    report.set("size", description_of(result.size));
    report.set("frames", result.frames);
    report.set("duration", result.duration.count());
    return report;
}

Value run_diff(const Request& request) {
    const jobs::Compared result =
        jobs::diff(picture_of(request["a"]), picture_of(request["b"]), path_at(request, "output"),
                   layers_of(request), settings_of(request));
    Value report = report_of(result);
    if (const std::optional<Difference>& found = result.difference) {
        report.set("difference", object_of({{"time", found->time.count()},
                                            {"pixel", description_of(found->pixel)},
                                            {"layer", found->layer},
                                            {"cell", description_of(found->cell)},
                                            {"message", found->message}}));
    }
    return report;
}

}  // namespace

void add_host_calls(Calls& calls) {
    calls.insert({{"open", open_map},
                  {"openWorld", open_world},
                  {"reload", reload_map},
                  {"save", run_save},
                  {"optimize", run_optimize},
                  {"convert", run_convert},
                  {"composite", run_composite},
                  {"merge", run_merge},
                  {"generate", run_generate},
                  {"build", run_build},
                  {"check", run_check},
                  {"exportPicture", run_export},
                  {"diff", run_diff}});
}

}  // namespace tilereel::js
