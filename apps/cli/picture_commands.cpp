#include <fmt/format.h>

#include "console.hpp"
#include "opening.hpp"
#include "words.hpp"

namespace tilereel::cli {

int run_render(const Arguments& arguments) {
    TileLayerRenderer renderer = open_renderer(open_map(arguments.inputs[0]), arguments);
    const ExportResult result = [&] {
        Progress progress("drawing");
        ExportOptions options = arguments.picture;
        options.progress = [&](double share) { progress.set(share); };
        return export_picture(renderer, arguments.output, options);
    }();
    report(result.warnings);
    const double length = result.duration.count();
    say(fmt::format(
        "wrote {}: {}x{}{}", as_text(arguments.output), result.size.width, result.size.height,
        length > 0 ? fmt::format(", {} in {} ms", count_of(result.frames, "frame"), length) : ""));
    return exit_done;
}

int run_diff(const Arguments& arguments) {
    std::vector<std::filesystem::path> inputs;
    const auto open = [&](const std::filesystem::path& file) {
        const Map map = open_map(file);
        for (const auto& files : {map.sources, clips_for(file, arguments).tile_clips}) {
            inputs.insert(inputs.end(), files.begin(), files.end());
        }
        return open_renderer(map, arguments);
    };
    TileLayerRenderer a = open(arguments.inputs[0]);
    TileLayerRenderer b = open(arguments.inputs[1]);
    const std::optional<Difference> difference =
        with_progress("comparing", [&] { return diff(a, b); });
    if (!difference) {
        say("the maps look alike at every instant");
        return exit_done;
    }
    say("the maps differ: " + difference->message);
    if (!arguments.output.empty()) {
        Outputs outputs(inputs);
        outputs.add_png(draw_difference(a, b, *difference), arguments.output);
        commit(outputs);
        say("wrote " + as_text(arguments.output));
    }
    return exit_failed;
}

}  // namespace tilereel::cli
