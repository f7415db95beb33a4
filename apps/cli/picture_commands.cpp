#include <fmt/format.h>

#include "console.hpp"
#include "opening.hpp"
#include "picture_commands.hpp"
#include "runtime/model/text.hpp"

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
        "wrote {}: {}x{}{}", to_utf8(arguments.output), result.size.width, result.size.height,
        length > 0 ? fmt::format(", {} in {} ms", counted(result.frames, "frame"), length) : ""));
    return exit_done;
}

std::string describe(const Difference& difference, Size a, Size b) {
    if (a != b) {
        return fmt::format("the pictures are {}x{} and {}x{}", a.width, a.height, b.width,
                           b.height);
    }
    const std::optional<Point>& cell = difference.cell;
    return fmt::format("first at {} ms, on layer {}, {}pixel {},{}", difference.time.count(),
                       quote(difference.layer),
                       cell ? fmt::format("cell {},{}, ", cell->x, cell->y) : "",
                       difference.pixel.x, difference.pixel.y);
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
    say("the maps differ: " + describe(*difference, a.size(), b.size()));
    if (!arguments.output.empty()) {
        Outputs outputs(inputs);
        outputs.add_png(draw_difference(a, b, *difference), arguments.output);
        commit(outputs);
        say("wrote " + to_utf8(arguments.output));
    }
    return exit_failed;
}

}  // namespace tilereel::cli
