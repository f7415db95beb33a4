#include <fmt/format.h>

#include <set>

#include "console.hpp"
#include "io/clips/sidecar.hpp"
#include "io/documents.hpp"
#include "io/files/paths.hpp"
#include "io/json/json_writer.hpp"
#include "opening.hpp"
#include "picture_commands.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"

namespace fs = std::filesystem;

namespace tilereel::cli {
namespace {

std::uintmax_t bytes_of(const std::set<fs::path>& files) {
    std::uintmax_t total = 0;
    for (const fs::path& file : files) {
        total += is_file(file) ? fs::file_size(file) : 0;
    }
    return total;
}

/// Enlarging samples objects anew, so it is the packing at the source's own size that is proved.
void verify(const Map& map, const Map& packed, const ClipOptions& clips, OptimizeOptions options) {
    const bool enlarged = std::exchange(options.scale, 1) > 1;
    TileLayerRenderer before(map, clips, {.include_hidden_layers = map.kind == MapKind::tiled});
    TileLayerRenderer after(enlarged ? optimize(map, options, clips).map : packed, {},
                            {.include_hidden_layers = map.kind == MapKind::tiled});
    if (const std::optional<Difference> difference = diff(before, after)) {
        throw Error("not-alike", {map.file},
                    "the packed map would differ, so nothing is written: " +
                        describe(*difference, before.size(), after.size()));
    }
}

void list_written(const std::vector<fs::path>& files) {
    for (const fs::path& file : files) {
        say("wrote " + to_utf8(file));
    }
}

bool wants_clips(const Map& map, const Arguments& arguments) {
    if (!arguments.target_format.empty() || !arguments.target_engine.empty()) {
        return arguments.target_format == "clips";
    }
    return extension_of(arguments.output) == ".json" && map.kind == MapKind::tiled;
}

}  // namespace

int run_optimize(const Arguments& arguments) {
    const Map map = open_map(arguments.inputs[0]);
    const ClipOptions clips = clips_for(map.file, arguments);
    Optimized result =
        with_progress("packing", [&] { return optimize(map, arguments.optimize, clips); });
    if (arguments.verify) {
        with_progress("verifying", [&] { verify(map, result.map, clips, arguments.optimize); });
        say("verified: it looks like the source at every instant");
    }
    report(result.map.warnings);
    Outputs outputs = outputs_for(arguments);
    with_progress("writing", [&] { outputs.add_map(result.map, arguments.output); });
    const std::vector<fs::path> written = commit(outputs);

    std::set<fs::path> sheets;
    for_each_sheet(map, [&](const Sheet& sheet) { sheets.insert(sheet.file); });
    std::set<fs::path> packed(written.begin(), written.end() - 1);
    for_each_sheet(result.map, [&](const Sheet& sheet) { packed.insert(sheet.file); });
    packed.erase(fs::path());
    say(fmt::format("before: {} on {}, {} bytes", counted(result.tiles_before, "tile"),
                    counted(std::ssize(sheets), "image"), bytes_of(sheets)));
    say(fmt::format("after: {} on {}, {} bytes", counted(result.tiles_after, "tile"),
                    counted(std::ssize(packed), "image"), bytes_of(packed)));
    say("wrote " + to_utf8(arguments.output));
    return exit_done;
}

int run_convert(const Arguments& arguments) {
    const fs::path& input = arguments.inputs[0];
    const fs::path& output = arguments.output;
    const bool names_sidecar = ascii_lower(to_utf8(output)).ends_with(".tanim.json");
    if (kind_of_file(input) == FileKind::aseprite_sheet) {
        const TileAnimFile sidecar = import_aseprite(input);
        report(sidecar.warnings);
        Outputs outputs({input, resolve_reference(input.parent_path(), sidecar.tileset)});
        outputs.add_sidecar(sidecar, output);
        list_written(commit(outputs));
        return exit_done;
    }
    const Map map = open_map(input);
    const ClipOptions clips = clips_for(input, arguments);
    const bool for_phaser = arguments.target_engine == "phaser";
    if (names_sidecar ||
        (for_phaser && (wants_clips(map, arguments) || extension_of(output) == ".tmx"))) {
        fmt::print(stderr, "{}\n",
                   names_sidecar ? "-o must name the map; its sidecar is written beside it"
                                 : "Phaser needs a Tiled map in JSON");
        return exit_usage;
    }
    const ClipMapFiles result = with_progress("converting", [&] {
        return wants_clips(map, arguments)
                   ? convert_to_clips(map, to_utf8(output.stem()), clips)
                   : ClipMapFiles{convert_to_tiled(map, clips, {for_phaser})};
    });
    report(result.map.warnings);
    Outputs outputs = outputs_for(arguments);
    with_progress("writing", [&] { outputs.add_map(result.map, output, result.sidecar); });
    list_written(commit(outputs));
    return exit_done;
}

}  // namespace tilereel::cli
