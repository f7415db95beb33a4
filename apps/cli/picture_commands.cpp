#include <fmt/format.h>

#include "arguments.hpp"
#include "console.hpp"
#include "words.hpp"

namespace tilereel::cli {

int run_render(const Arguments& arguments) {
    const jobs::Rendered result = run_reporting(arguments.settings, [&](const auto& settings) {
        return jobs::render(arguments.inputs[0], arguments.output, arguments.picture,
                            arguments.layers, settings);
    });
    const double length = result.duration.count();
    say(fmt::format(
        "wrote {}: {}x{}{}", as_text(arguments.output), result.size.width, result.size.height,
        length > 0 ? fmt::format(", {} in {} ms", count_of(result.frames, "frame"), length) : ""));
    return exit_done;
}

int run_diff(const Arguments& arguments) {
    const jobs::Compared result = run_reporting(arguments.settings, [&](const auto& settings) {
        return jobs::diff(arguments.inputs[0], arguments.inputs[1], arguments.output,
                          arguments.layers, settings);
    });
    if (!result.difference) {
        say("the maps look alike at every instant");
        return exit_done;
    }
    say("the maps differ: " + result.difference->message);
    if (!result.files.empty()) {
        say("wrote " + as_text(arguments.output));
    }
    return exit_failed;
}

}  // namespace tilereel::cli
