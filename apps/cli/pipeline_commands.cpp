#include <fmt/format.h>

#include "arguments.hpp"
#include "console.hpp"
#include "words.hpp"

namespace tilereel::cli {
namespace {

void say_generated(const jobs::Generated& world, const Arguments& arguments) {
    if (!arguments.generation.seed) {
        say(fmt::format("seed {}", world.seed));
    }
    const jobs::GeneratedMap& map = world.maps[0];
    say(fmt::format("wrote {}: {}x{} cells, {}", as_text(map.file), map.size.width, map.size.height,
                    count_of(map.layers, "layer")));
    if (world.maps.size() > 1) {
        say(fmt::format("wrote {} beside it", count_of(std::ssize(world.maps) - 1, "more map")));
    }
    for (const AnimationReport& animation : world.animations) {
        say(fmt::format(
            "animation '{}' of '{}': {}", animation.name, animation.sheet,
            animation.dropped.empty()
                ? fmt::format("reached the {}, on {}", world.maps.size() > 1 ? "world" : "map",
                              count_of(animation.cells, "cell"))
                : "dropped: " + animation.dropped));
    }
}

}  // namespace

int run_composite(const Arguments& arguments) {
    const jobs::Composited result = run_reporting(arguments.settings, [&](const auto& settings) {
        return jobs::composite(arguments.inputs[0], arguments.output, settings);
    });
    say(fmt::format("wrote {} in {}", count_of(std::ssize(result.files), "file"),
                    as_text(arguments.output)));
    for (const std::filesystem::path& config : result.configs) {
        say(fmt::format("next: tilereel generate {} -o MAP.json", as_text(config)));
    }
    return exit_done;
}

int run_merge(const Arguments& arguments) {
    const Saved result = run_reporting(arguments.settings, [&](const auto& settings) {
        return jobs::merge(arguments.inputs[0], arguments.output, arguments.merge, settings);
    });
    say(fmt::format("wrote {} and {}", as_text(result.files.back()),
                    as_text(result.files.front().filename())));
    return exit_done;
}

int run_generate(const Arguments& arguments) {
    const jobs::Generated world = run_reporting(arguments.settings, [&](const auto& settings) {
        return jobs::generate(arguments.inputs[0], arguments.output, arguments.generation,
                              settings);
    });
    say_generated(world, arguments);
    return exit_done;
}

int run_build(const Arguments& arguments) {
    const jobs::ConfigInput config =
        arguments.config.empty() ? jobs::ConfigInput() : jobs::Input(arguments.config);
    const jobs::Generated world = run_reporting(arguments.settings, [&](const auto& settings) {
        return jobs::build(arguments.inputs[0], arguments.output, arguments.generation, config,
                           settings);
    });
    say_generated(world, arguments);
    return exit_done;
}

}  // namespace tilereel::cli
