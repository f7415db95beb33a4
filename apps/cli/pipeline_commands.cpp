#include <fmt/format.h>

#include <random>

#include "arguments.hpp"
#include "console.hpp"
#include "opening.hpp"
#include "tilereel/world.hpp"
#include "words.hpp"

namespace fs = std::filesystem;

namespace tilereel::cli {
namespace {

/// A flag comes before what the state has saved.
GenerateOptions generate_options(const Arguments& arguments, const SavedSettings& saved = {}) {
    const std::uint64_t seed = arguments.seed.value_or(saved.seed.value_or(std::random_device()()));
    if (!arguments.seed) {
        say(fmt::format("seed {}", seed));
    }
    return {seed, arguments.extrude.value_or(saved.extrude.value_or(0)),
            as_text(arguments.output.stem())};
}

void save_generated(const World& world, const Arguments& arguments) {
    const fs::path& file = arguments.output;
    report(world.warnings);
    Outputs outputs = outputs_for(arguments);
    with_progress("writing", [&] { outputs.add_world(world, file); });
    commit(outputs);
    const Map& map = world.maps[0].map;
    say(fmt::format("wrote {}: {}x{} cells, {}", as_text(file), map.size.width, map.size.height,
                    count_of(std::ssize(map.layers), "layer")));
    if (world.maps.size() > 1) {
        say(fmt::format("wrote {} beside it", count_of(std::ssize(world.maps) - 1, "more map")));
    }
}

}  // namespace

int run_composite(const Arguments& arguments) {
    Diagnostics warnings;
    const std::vector<Composite> composites =
        composite(load_editor_state(arguments.inputs[0]), warnings);
    report(warnings);
    Outputs outputs = outputs_for(arguments);
    with_progress("writing", [&] { outputs.add_composites(composites, arguments.output); });
    const std::vector<fs::path> files = commit(outputs);
    say(fmt::format("wrote {} in {}", count_of(std::ssize(files), "file"),
                    as_text(arguments.output)));
    for (const Composite& each : composites) {
        say(fmt::format("next: tilereel generate {} -o MAP.json",
                        as_text(arguments.output / each.config.file)));
    }
    return exit_done;
}

int run_merge(const Arguments& arguments) {
    const EditorState state = load_editor_state(arguments.inputs[0]);
    const EditorState merged =
        with_progress("merging", [&] { return merge(state, arguments.merge); });
    report(merged.warnings);
    Outputs outputs = outputs_for(arguments);
    outputs.add_editor_state(merged, arguments.output / editor_state_name);
    const std::vector<fs::path> files = commit(outputs);
    say(fmt::format("wrote {} and {}", as_text(files.back()), as_text(files.front().filename())));
    return exit_done;
}

int run_generate(const Arguments& arguments) {
    const GeneratorConfig config = load_generator_config(arguments.inputs[0]);
    const GenerateOptions options = generate_options(arguments);
    save_generated(with_progress("generating", [&] { return generate_world(config, options); }),
                   arguments);
    return exit_done;
}

int run_build(const Arguments& arguments) {
    const EditorState state = load_editor_state(arguments.inputs[0]);
    const GeneratorConfig overrides =
        arguments.config.empty() ? GeneratorConfig{} : load_generator_config(arguments.config);
    const GenerateOptions options = generate_options(arguments, saved_settings(state));
    const World built =
        with_progress("building", [&] { return build_world(state, options, overrides); });
    save_generated(built, arguments);
    for (const AnimationReport& animation : built.animations) {
        say(fmt::format(
            "animation '{}' of '{}': {}", animation.name, animation.sheet,
            animation.dropped.empty()
                ? fmt::format("reached the {}, on {}", built.maps.size() > 1 ? "world" : "map",
                              count_of(animation.cells, "cell"))
                : "dropped: " + animation.dropped));
    }
    return exit_done;
}

}  // namespace tilereel::cli
