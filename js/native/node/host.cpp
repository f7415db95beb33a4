// What only Node has: maps from the disk, and the steps of the command.

#include <charconv>

#include "open_map.hpp"
#include "replies.hpp"
#include "tilereel/check.hpp"
#include "tilereel/export.hpp"
#include "tilereel/json.hpp"
#include "tilereel/outputs.hpp"
#include "tilereel/transform.hpp"
#include "tilereel/world.hpp"
#include "words.hpp"

namespace fs = std::filesystem;

namespace tilereel::js {
namespace {

fs::path input_of(const Request& request) { return request["input"].as<fs::path>(); }
fs::path output_of(const Request& request) { return request["output"].as<fs::path>(); }

ClipOptions clips_of(const Request& request) { return clips_for(input_of(request), request, {}); }

Value commit(Outputs& outputs, Diagnostics warnings) {
    const Saved saved = outputs.commit();
    warnings.insert(warnings.end(), saved.warnings.begin(), saved.warnings.end());
    return object(
        {{"files", list(saved.files, cli::as_text)}, {"warnings", diagnostics_tree(warnings)}});
}

/// The step's own warnings follow those of loading.
Value save(const Map& source, const ClipMapFiles& made, const Request& request) {
    Outputs outputs({source.file});
    if (request["sidecarDir"]) {
        outputs.add_map_sharing_sidecars(made.map, output_of(request), made.sidecar,
                                         request["sidecarDir"].as<fs::path>());
    } else {
        outputs.add_map(made.map, output_of(request), made.sidecar);
    }
    Diagnostics warnings = source.warnings;
    warnings.insert(warnings.end(), made.map.warnings.begin(), made.map.warnings.end());
    return commit(outputs, std::move(warnings));
}

Value open_map(const Request& request) {
    return hold(std::make_shared<OpenMap>(load_map(input_of(request)), clips_of(request), request));
}

Value run_optimize(const Request& request) {
    OptimizeOptions options{
        .keep_unpainted_animations = request["keepUnpaintedAnimations"].as<bool>(),
        .verify = request["verify"].as<bool>()};
    request["extrude"].read_if_given(options.extrude);
    request["maxSize"].read_if_given(options.max_size);
    request["scale"].read_if_given(options.scale);
    const Map map = load_map(input_of(request));
    return save(map, {optimize(map, options, clips_of(request)).map}, request);
}

Value run_convert(const Request& request) {
    const bool to_clips = request["to"].one_of<bool>({{"tiled", false}, {"clips", true}});
    const bool for_phaser = request["forPhaser"].as<bool>();
    if (to_clips ? for_phaser : static_cast<bool>(request["sidecarDir"])) {
        request["to"].refuse("'tiled' with forPhaser, and 'clips' with sidecarDir");
    }
    const Map map = load_map(input_of(request));
    const ClipOptions clips = clips_of(request);
    return save(map,
                to_clips ? convert_to_clips(map, cli::as_text(output_of(request).stem()), clips)
                         : ClipMapFiles{convert_to_tiled(map, clips, {for_phaser})},
                request);
}

Value run_composite(const Request& request) {
    Diagnostics warnings;
    Outputs outputs({input_of(request)});
    outputs.add_composites(composite(load_editor_state(input_of(request)), warnings),
                           output_of(request));
    return commit(outputs, std::move(warnings));
}

Value run_merge(const Request& request) {
    const auto resize = request["resize"].one_of<Resize>(
        {{"bigger", Resize::bigger}, {"smaller", Resize::smaller}, {"never", Resize::never}});
    const EditorState merged = merge(load_editor_state(input_of(request)), {.resize = resize});
    Outputs outputs({input_of(request)});
    outputs.add_editor_state(merged, output_of(request) / editor_state_name);
    return commit(outputs, merged.warnings);
}

/// The seed comes as its digits, since it may be beyond a JavaScript number.
GenerateOptions generate_options(const Request& request, const SavedSettings& saved) {
    GenerateOptions options{saved.seed.value_or(0), saved.extrude.value_or(0),
                            cli::as_text(output_of(request).stem())};
    request["extrude"].read_if_given(options.extrude);
    if (const Request seed = request["seed"]) {
        const std::string& digits = seed.value().text();
        const char* end = digits.data() + digits.size();
        if (std::from_chars(digits.data(), end, options.seed) != std::from_chars_result{end, {}}) {
            seed.refuse("a whole number from 0 to 2^64 - 1");
        }
    }
    return options;
}

Value save(const World& world, const Request& request) {
    Outputs outputs({input_of(request)});
    outputs.add_world(world, output_of(request));
    return commit(outputs, world.warnings);
}

Value run_generate(const Request& request) {
    return save(
        generate_world(load_generator_config(input_of(request)), generate_options(request, {})),
        request);
}

Value run_build(const Request& request) {
    const EditorState state = load_editor_state(input_of(request));
    const Request config = request["config"];
    const World world = build_world(state, generate_options(request, saved_settings(state)),
                                    config.value().get<std::string>() != nullptr
                                        ? load_generator_config(config.as<fs::path>())
                                        : GeneratorConfig{config.value()});
    const auto describe = [](const auto& each) {
        return object({{"sheet", each.sheet},
                       {"name", each.name},
                       {"cells", each.cells},
                       {"dropped", each.dropped}});
    };
    Value saved = save(world, request);
    saved.set("animations", list(world.animations, describe));
    return saved;
}

Value run_check(const Request& request) {
    const fs::path input = input_of(request);
    if (std::error_code error; !fs::is_directory(input, error)) {
        return diagnostics_tree(check_file(input, clips_of(request)));
    }
    ClipOptions clips = clips_of(request);
    if (!request["clips"]) {
        clips.tile_clips.clear();  // Each map finds its own.
    }
    return diagnostics_tree(check_folder(input, {clips, !request["clips"]}).diagnostics);
}

Value run_export(const Request& request) {
    ExportOptions options;
    request["time"].read_if_given(options.time);
    request["position"].read_if_given(options.camera);
    request["size"].read_if_given(options.size);
    request["background"].read_if_given(options.background);
    request["scale"].read_if_given(options.scale);
    request["duration"].read_if_given(options.duration);
    const ExportResult result =
        export_picture(request["map"].held<OpenMap>().renderer, output_of(request), options);
    return object({{"size", tree(result.size)},
                   {"frames", result.frames},
                   {"duration", result.duration.count()},
                   {"warnings", diagnostics_tree(result.warnings)}});
}

Value run_diff(const Request& request) {
    auto& a = request["a"].held<OpenMap>();
    auto& b = request["b"].held<OpenMap>();
    const std::optional<Difference> found = &a == &b ? std::nullopt : diff(a.renderer, b.renderer);
    if (!found) {
        return {};
    }
    return object({{"time", found->time.count()},
                   {"pixel", tree(found->pixel)},
                   {"layer", found->layer},
                   {"cell", tree(found->cell)},
                   {"message", found->message}});
}

}  // namespace

void add_host_calls(Calls& calls) {
    calls.insert({{"open", open_map},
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
