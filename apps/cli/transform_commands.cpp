#include <fmt/format.h>

#include <set>

#include "console.hpp"
#include "opening.hpp"
#include "tilereel/queries.hpp"
#include "words.hpp"

namespace fs = std::filesystem;

namespace tilereel::cli {
namespace {

std::set<fs::path> sheet_files(const Map& map) {
    std::set<fs::path> files;
    for (const Sheet* sheet : all_sheets(map)) {
        if (!sheet->file.empty()) {
            files.insert(sheet->file);
        }
    }
    return files;
}

void say_sheets(std::string_view when, std::int64_t tiles, const std::set<fs::path>& files) {
    std::uintmax_t total = 0;
    for (const fs::path& file : files) {
        std::error_code error;
        const std::uintmax_t size = fs::file_size(file, error);
        total += error ? 0 : size;
    }
    say(fmt::format("{}: {} on {}, {} bytes", when, count_of(tiles, "tile"),
                    count_of(std::ssize(files), "image"), total));
}

void list_written(const std::vector<fs::path>& files) {
    for (const fs::path& file : files) {
        say("wrote " + as_text(file));
    }
}

int refuse_usage(std::string_view why) {
    fmt::print(stderr, "{}\n", why);
    return exit_usage;
}

bool wants_clips(const Map& map, const Arguments& arguments) {
    if (!arguments.target_format.empty() || !arguments.target_engine.empty()) {
        return arguments.target_format == "clips";
    }
    return ends_in(arguments.output, ".json") && map.kind == MapKind::tiled;
}

std::string what_was_proved(const Optimized& result, int scale) {
    if (result.resampled) {
        return "checked only at the source's size, where it looks the same; enlarged, it may not";
    }
    return fmt::format("verified: it looks like the source{} at every instant",
                       scale > 1 ? fmt::format(", {} times as large,", scale) : "");
}

}  // namespace

int run_optimize(const Arguments& arguments) {
    const Map map = open_map(arguments.inputs[0]);
    const ClipOptions clips = clips_for(map.file, arguments);
    const Optimized result =
        with_progress("packing", [&] { return optimize(map, arguments.optimize, clips); });
    if (arguments.optimize.verify) {
        say(what_was_proved(result, arguments.optimize.scale));
    }
    report(result.map.warnings);
    Outputs outputs = outputs_for(arguments);
    with_progress("writing", [&] { outputs.add_map(result.map, arguments.output); });
    const std::vector<fs::path> written = commit(outputs);

    std::set<fs::path> packed = sheet_files(result.map);
    packed.insert(written.begin(), written.end() - 1);
    say_sheets("before", result.tiles_before, sheet_files(map));
    say_sheets("after", result.tiles_after, packed);
    say("wrote " + as_text(arguments.output));
    return exit_done;
}

int run_convert(const Arguments& arguments) {
    const fs::path& input = arguments.inputs[0];
    const fs::path& output = arguments.output;
    const bool names_sidecar = ends_in(output, ".tanim.json");
    const bool shares_sidecars = !arguments.sidecar_dir.empty();
    if (kind_of_file(input) == FileKind::aseprite_sheet) {
        if (shares_sidecars) {
            return refuse_usage("--sidecar-dir is for maps; name this sidecar with -o");
        }
        const TileAnimFile sidecar = import_aseprite(input);
        report(sidecar.warnings);
        Outputs outputs({input, input.parent_path() / as_path(sidecar.tileset)});
        outputs.add_sidecar(sidecar, output);
        list_written(commit(outputs));
        return exit_done;
    }
    const Map map = open_map(input);
    const ClipOptions clips = clips_for(input, arguments);
    const bool for_phaser = arguments.target_engine == "phaser";
    if (names_sidecar) {
        return refuse_usage("-o must name the map; its sidecar is written beside it");
    }
    if (for_phaser && (wants_clips(map, arguments) || ends_in(output, ".tmx"))) {
        return refuse_usage("Phaser needs a Tiled map in JSON");
    }
    if (shares_sidecars && !wants_clips(map, arguments)) {
        return refuse_usage("only a clip map has sidecars, so --sidecar-dir needs --to clips");
    }
    const ClipMapFiles result = with_progress("converting", [&] {
        return wants_clips(map, arguments)
                   ? convert_to_clips(map, as_text(output.stem()), clips)
                   : ClipMapFiles{convert_to_tiled(map, clips, {for_phaser})};
    });
    report(result.map.warnings);
    Outputs outputs = outputs_for(arguments);
    with_progress("writing", [&] {
        if (shares_sidecars) {
            outputs.add_map_sharing_sidecars(result.map, output, result.sidecar,
                                             arguments.sidecar_dir);
        } else {
            outputs.add_map(result.map, output, result.sidecar);
        }
    });
    list_written(commit(outputs));
    return exit_done;
}

}  // namespace tilereel::cli
