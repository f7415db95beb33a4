// The jobs that make one map from another.

#include <set>

#include "io/aseprite/to_sidecar.hpp"
#include "io/clips/needed_clips.hpp"
#include "io/clips/sidecar.hpp"
#include "io/clips/sidecar_names.hpp"
#include "io/files/ledger.hpp"
#include "io/files/paths.hpp"
#include "io/image/decoders.hpp"
#include "io/saving/clip_names.hpp"
#include "io/tiled/writer.hpp"
#include "jobs/tiled_worlds.hpp"
#include "runtime/anim/binder.hpp"
#include "runtime/model/text.hpp"
#include "tilereel/queries.hpp"
#include "tilereel/tiled_world.hpp"
#include "tools/convert/to_clips_copy.hpp"
#include "tools/convert/to_tiled.hpp"
#include "tools/godot/godot.hpp"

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

/// Whether the input is an Aseprite file, or the JSON of an exported sheet.
bool is_from_aseprite(const Input& input) {
    const FileKind kind = kind_of_file(input.file, input.files);
    return kind == FileKind::aseprite_sheet ||
           (kind == FileKind::image && looks_like_aseprite(input.files.read(input.file)));
}

void convert_aseprite(Run& run, const Input& sheet, const fs::path& output,
                      const Conversion& conversion) {
    if (!conversion.sidecar_dir.empty()) {
        throw UsageError("a sidecar folder is for maps; name this sidecar as the output");
    }
    if (is_for_godot(output, conversion.for_godot)) {
        throw UsageError("only a map can become a scene for Godot, and this is an Aseprite sheet");
    }
    run.will_read(sheet);
    if (const std::string bytes = sheet.files.read(sheet.file); looks_like_aseprite(bytes)) {
        return add_timeline_as_sidecar(run.set(), *decode_aseprite(bytes, sheet.file).timeline,
                                       sheet.file, output);
    }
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

bool wants_godot(const fs::path& output, const Conversion& conversion) {
    const bool is_scene = is_for_godot(output, conversion.for_godot);
    if (is_scene && (conversion.to || conversion.for_phaser || !conversion.sidecar_dir.empty())) {
        throw UsageError("a .tscn file is a scene for Godot, so it can have no other format");
    }
    return is_scene;
}

void add_for_godot(Run& run, const Map& map, const ClipSet& clips, const fs::path& output,
                   const Conversion& conversion) {
    run.begin("converting");
    godot::add_scenes(run.set(), {{&map, output}}, {clips, conversion.parts});
}

/// Adds a converted map and its clips to the outputs. `existing` are the sidecars that the map
/// names if it brings no clips of its own.
void add_converted(Run& run, ClipMapFiles& made, const ClipSet& clips, const fs::path& output,
                   const Conversion& conversion, const std::vector<fs::path>& existing = {}) {
    name_sidecars(made.map, output, existing);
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

ClipMapFiles converted(Run& run, const Map& map, const ClipSet& clips, const fs::path& output,
                       const Conversion& conversion) {
    run.begin("converting");
    return wants_clip_map(output, conversion)
               ? convert_to_clips(map, to_utf8(output.stem()), clips)
               : convert_to_tiled_files(map, clips, {conversion.for_phaser, conversion.parts});
}

void convert_map(Run& run, const MapInput& input, const fs::path& output,
                 const Conversion& conversion) {
    static_cast<void>(wants_godot(output, conversion));  // Wrong usage is reported before loading.
    static_cast<void>(wants_clip_map(output, conversion));
    const std::shared_ptr<const Map> map = run.load(input);
    add_conversion(run, *map, run.clips_of(*map), output, conversion);
}

/// Whether a map can be written as it is, in the format that a conversion asks for.
bool needs_no_conversion(const Map& map, const fs::path& output, const Conversion& conversion) {
    if (wants_clip_map(output, conversion) || map.kind == MapKind::clip_map) {
        return map.kind == MapKind::clip_map && wants_clip_map(output, conversion);
    }
    bool has_cell_properties = false;
    for_each_used_cell(map,
                       [&](const Cell& cell) { has_cell_properties |= !cell.properties.empty(); });
    return !has_cell_properties && !conversion.for_phaser;
}

/// The sidecars in the output's folder that have these clips, and that Tilereel did not write.
/// Empty unless they have them all.
std::vector<fs::path> sidecars_with(const TileAnimFile& wanted, const fs::path& output) {
    const Ledger ours = read_ledger(or_current(output.parent_path()));
    std::vector<fs::path> sidecars = find_tileanims(output.parent_path());
    std::erase_if(sidecars,
                  [&](const fs::path& file) { return ours.contains(to_utf8(file.filename())); });
    const TileAnimFile there{.clips = load_clips({sidecars}).clips};
    std::set<fs::path> holders;
    for (const TileAnimClip& clip : wanted.clips) {
        const TileAnimClip* found = there.by_name(clip.name);
        if (found == nullptr || !plays_alike(*found, clip)) {
            return {};
        }
        holders.insert(found->where.file);
    }
    return {holders.begin(), holders.end()};
}

/// Adds the clips that a game could trigger on the scene, and that fit the sheets of `made`. If
/// sidecars beside the output have them already, it returns those instead.
std::vector<fs::path> bring_clips(const Scene& scene, ClipMapFiles& made, const fs::path& output) {
    const TileCatalog catalog(made.map.tilesets);
    const Binder binder(catalog, scene.clips(), made.map.file);
    for (const TileAnimClip& clip : scene.clips().clips) {
        if (binder.clip(clip.name) && made.sidecar.by_name(clip.name) == nullptr) {
            made.sidecar.clips.push_back(clip);
        }
    }
    const auto is_on_disk = [](const Sheet* sheet) { return !sheet->file.empty(); };
    std::vector<fs::path> existing;
    if (made.map.files.is_disk() && std::ranges::all_of(all_sheets(made.map), is_on_disk)) {
        existing = sidecars_with(made.sidecar, output);
    }
    if (existing.empty()) {
        name_sheets_by_file(made, to_utf8(output.stem()));
    } else {
        made.sidecar.clips.clear();
    }
    return existing;
}

}  // namespace

std::optional<Map> add_conversion(Run& run, const Map& map, const ClipSet& clips,
                                  const fs::path& output, const Conversion& conversion) {
    if (wants_godot(output, conversion)) {
        add_for_godot(run, map, clips, output, conversion);
        return std::nullopt;
    }
    ClipMapFiles made = converted(run, map, clips, output, conversion);
    add_converted(run, made, clips, output, conversion);
    return std::move(made.map);
}

Saved convert(const MapInput& input, const fs::path& output, const Conversion& conversion,
              const Settings& settings) {
    return run_job(settings, [&](Run& run) {
        const Input* place = std::get_if<Input>(&input);
        if (place != nullptr && is_tiled_world_name(place->file)) {
            convert_tiled_world(run, *place, output, conversion, settings);
        } else if (place != nullptr && is_from_aseprite(*place)) {
            convert_aseprite(run, *place, output, conversion);
        } else {
            convert_map(run, input, output, conversion);
        }
        return run.commit();
    });
}

Saved save(const Scene& scene, const fs::path& output, const Conversion& conversion,
           const Settings& settings) {
    Map map = scene.to_map();
    map.warnings.clear();
    Conversion asked = conversion;
    if (!asked.to && asked.sidecar_dir.empty() && !asked.for_phaser &&
        extension_of(output) == ".json") {
        asked.to = map.kind;
    }
    if (same_file(map.file, output)) {  // A game saves over the game that it has loaded.
        std::erase(map.sources, map.file);
    }
    require_clips(map, scene.clips(), ClipsWritten::those_asked_for);
    return run_job(settings, [&](Run& run) {
        if (wants_godot(output, asked)) {
            add_for_godot(run, *run.load(std::cref(map)), scene.clips(), output, asked);
            return run.commit();
        }
        const bool is_as_it_is = needs_no_conversion(*run.load(std::cref(map)), output, asked);
        ClipMapFiles made =
            is_as_it_is ? ClipMapFiles{map} : converted(run, map, scene.clips(), output, asked);
        std::vector<fs::path> existing;
        if (is_as_it_is || (made.map.kind == MapKind::tiled && !asked.for_phaser)) {
            existing = bring_clips(scene, made, output);
        }
        add_converted(run, made, scene.clips(), output, asked, existing);
        return run.commit();
    });
}

Packed optimize(const MapInput& map, const fs::path& output, const OptimizeOptions& options,
                const Settings& settings) {
    return run_job(settings, [&](Run& run) {
        const std::shared_ptr<const Map> source = run.load(map);
        const ClipSet clips = run.clips_of(*source);
        run.begin("packing");
        const Optimized result = tilereel::optimize(*source, options, clips);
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
        packed.before = totals_of(result.tiles_before, sheet_files(*source));
        packed.after = totals_of(result.tiles_after, images);
        packed.resampled = result.resampled;
        return packed;
    });
}

}  // namespace tilereel::jobs

tilereel::Saved tilereel::Scene::save(const fs::path& file) const {
    return jobs::save(*this, file);
}
