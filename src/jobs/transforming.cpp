// The jobs that make one map from another.

#include <set>

#include "io/clips/sidecar.hpp"
#include "io/files/paths.hpp"
#include "io/tiled/writer.hpp"
#include "jobs/run.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/queries.hpp"

namespace fs = std::filesystem;

namespace tilereel::jobs {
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

SheetTotals totals_of(std::int64_t tiles, const std::set<fs::path>& images) {
    SheetTotals totals{tiles, std::ssize(images)};
    for (const fs::path& file : images) {
        std::error_code error;
        const std::uintmax_t size = fs::file_size(file, error);
        totals.bytes += error ? 0 : static_cast<std::int64_t>(size);
    }
    return totals;
}

void convert_aseprite(Run& run, const Input& sheet, const fs::path& output,
                      const Conversion& conversion) {
    if (!conversion.sidecar_dir.empty()) {
        throw UsageError("a sidecar folder is for maps; name this sidecar as the output");
    }
    run.will_read(sheet);
    const TileAnimFile sidecar = import_aseprite(sheet.file, sheet.files);
    run.warn(sidecar.warnings);
    run.set().protect({sheet.file.parent_path() / path_from_written(sidecar.tileset)});
    run.outputs.add_sidecar(sidecar, output);
}

bool wants_clip_map(const fs::path& output, const Conversion& conversion) {
    const bool shares_sidecars = !conversion.sidecar_dir.empty();
    const bool to_clips = conversion.to ? conversion.to == MapKind::clip_map : shares_sidecars;
    if (is_sidecar_name(output)) {
        throw UsageError("the output must be the map; its sidecar is written beside it");
    }
    if (conversion.for_phaser && (to_clips || wants_xml(output))) {
        throw UsageError("Phaser needs a Tiled map in JSON");
    }
    if (shares_sidecars && (!to_clips || wants_xml(output))) {
        throw UsageError("only a clip map, which is JSON, has sidecars to put into a folder");
    }
    return to_clips;
}

void convert_map(Run& run, const MapInput& input, const fs::path& output,
                 const Conversion& conversion) {
    const bool to_clips = wants_clip_map(output, conversion);
    const Map& map = run.load(input);
    const ClipSet clips = run.clips_of(map);
    run.begin("converting");
    const ClipMapFiles made =
        to_clips
            ? convert_to_clips(map, to_utf8(output.stem()), clips)
            : ClipMapFiles{convert_to_tiled(map, clips, {conversion.for_phaser, conversion.parts})};
    run.warn(made.map.warnings);
    run.begin("writing");
    // With clips turned off for reading, those that are written have the usual property.
    const std::string property =
        clips.clip_property.empty() ? ClipOptions().clip_property : clips.clip_property;
    if (conversion.sidecar_dir.empty()) {
        run.outputs.add_map(made.map, output, made.sidecar, property);
    } else {
        run.outputs.add_map_sharing_sidecars(made.map, output, made.sidecar, conversion.sidecar_dir,
                                             property);
    }
}

}  // namespace

Saved convert(const MapInput& input, const fs::path& output, const Conversion& conversion,
              const Settings& settings) {
    return run_job(settings, [&](Run& run) {
        const Input* place = std::get_if<Input>(&input);
        if (place != nullptr &&
            kind_of_file(place->file, place->files) == FileKind::aseprite_sheet) {
            convert_aseprite(run, *place, output, conversion);
        } else {
            convert_map(run, input, output, conversion);
        }
        return run.commit();
    });
}

Packed optimize(const MapInput& map, const fs::path& output, const OptimizeOptions& options,
                const Settings& settings) {
    return run_job(settings, [&](Run& run) {
        const Map& source = run.load(map);
        const ClipSet clips = run.clips_of(source);
        run.begin("packing");
        const Optimized result = tilereel::optimize(source, options, clips);
        run.warn(result.map.warnings);
        run.begin("writing");
        run.outputs.add_map(result.map, output, result.sidecar, clips.clip_property);
        Packed packed{run.commit()};

        std::set<fs::path> images = sheet_files(result.map);
        for (const fs::path& file : packed.files) {
            if (file != output && !is_sidecar_name(file)) {
                images.insert(file);
            }
        }
        packed.before = totals_of(result.tiles_before, sheet_files(source));
        packed.after = totals_of(result.tiles_after, images);
        packed.resampled = result.resampled;
        return packed;
    });
}

}  // namespace tilereel::jobs
