#include "jobs/tiled_worlds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "io/clips/clip_choice.hpp"
#include "io/documents.hpp"
#include "io/files/paths.hpp"
#include "io/tiled/world.hpp"
#include "runtime/anim/sheet_lookup.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"
#include "runtime/scene/layout.hpp"
#include "tools/export/subject.hpp"
#include "tools/godot/godot.hpp"

namespace fs = std::filesystem;

namespace tilereel::jobs {
namespace {

/// Loads the maps of one world for a run. It reads their common sheets and sidecars only once.
class WorldLoader {
public:
    WorldLoader(Run& run, const Input& input, const Settings& settings)
        : run_(run), options_(run.loading(input)), settings_(settings) {
        run.begin("loading");
        run.will_read(input);
        world = load_tiled_world(input.file, input.files);
        run.warn(world.warnings);
        if (world.maps.empty()) {
            throw Error("bad-value", {world.file}, "the world has no maps");
        }
    }

    Map load(std::size_t index) {
        run_.will_read({world.maps[index].file, options_.files});
        require_placed_map(world, index, options_.files);
        Map map = load_map_sharing(world.maps[index].file, options_, shared_);
        run_.warn(map.warnings);
        std::vector<fs::path> sources;
        std::ranges::copy_if(map.sources, std::back_inserter(sources),
                             [&](const fs::path& file) { return protected_.insert(file).second; });
        run_.set().protect(map.files.is_disk() ? sources : std::vector<fs::path>());
        return map;
    }

    ClipSet clips_of(const Map& map) {
        if (!searches_for_clips(settings_)) {
            return run_.clips_of(map);
        }
        const auto [known, is_new] = clips_.try_emplace(map.file.parent_path());
        if (is_new) {
            known->second =
                load_clips(clips_for({known->first / "", map.files}, settings_), map.files);
        }
        ClipSet clips = known->second;
        choose_own_clips(clips, map.file, sheet_paths(map.tilesets));
        return clips;
    }

    /// Keeps only the first of equal warnings, since a fault in a shared file is reported with each
    /// map.
    void drop_repeated_warnings() {
        std::set<std::string> seen;
        for (Diagnostic& warning : std::exchange(run_.warnings, {})) {
            if (seen.insert(to_string(warning)).second) {
                add_warning(run_.warnings, std::move(warning));
            }
        }
    }

    TiledWorld world;

private:
    Run& run_;
    LoadOptions options_;
    const Settings& settings_;
    SharedFiles shared_;
    std::set<fs::path> protected_;
    std::map<fs::path, ClipSet> clips_;  // By the folder of a map.
};

/// Where `made` must lie in a world to look as `map` does at `position`.
Point position_after(const Map& map, const Map& made, Point position) {
    const Rect before = Layout(map).picture();
    const Rect after = Layout(made).picture();
    if (before.size() == after.size()) {
        return position + corner(before) - corner(after);
    }
    if (made.kind == MapKind::tiled || map.kind == MapKind::clip_map) {
        return position;  // Only the margin around the map has changed.
    }
    // A clip map starts with the first cell that has any of its picture or its content.
    const Size cell = made.tile_size;
    const Rect cells = cells_touching(before, cell);
    const Point shift = made.origin_shift;
    return position + Point{(shift.x > 0 ? -shift.x : cells.x) * cell.width,
                            (shift.y > 0 ? -shift.y : cells.y) * cell.height};
}

/// The area of a converted map. Loading a clip map enlarges it to hold its file's cell (0, 0).
Rect area_when_loaded(Map made, Point position) {
    if (made.kind == MapKind::clip_map) {
        made.size = unite(rect_at({}, made.size), rect_at(made.origin_shift, {1, 1})).size();
    }
    return area_at(made, position);
}

/// Names the converted maps after their sources. Each gets a file of its own, beside the output.
class MapNamer {
public:
    MapNamer(fs::path output, const Conversion& conversion)
        : output_(std::move(output)),
          conversion_(conversion),
          taken_{ascii_lower(to_utf8(output_.stem())) + extension_of(output_)} {}

    fs::path name(const Map& map) {
        const std::string stem = safe_file_name(to_utf8(map.file.stem()));
        std::string name = stem + extension_for(map);
        for (int number = 2; !taken_.insert(ascii_lower(name)).second; ++number) {
            name = fmt::format("{}-{}{}", stem, number, extension_for(map));
        }
        return output_.parent_path() / path_from_utf8(name);
    }

private:
    [[nodiscard]] std::string extension_for(const Map& map) const {
        if (!is_tiled_world_name(output_)) {
            return ".tscn";
        }
        if (conversion_.to == MapKind::clip_map) {
            return ".json";
        }
        const std::string own = extension_of(map.file);
        const bool stays = own == ".json" || (own == ".tmx" && !conversion_.for_phaser);
        return map.kind == MapKind::tiled && stays ? own : ".tmj";
    }

    fs::path output_;
    const Conversion& conversion_;
    std::set<std::string> taken_;  // In lower case.
};

}  // namespace

ExportResult render_tiled_world(Run& run, const Input& input, const fs::path& output,
                                const ExportOptions& options, const Layers& layers,
                                const Settings& settings) {
    WorldLoader loader(run, input, settings);
    const TiledWorld& world = loader.world;
    Rect whole = world.bounds();
    std::vector<std::size_t> shown(world.maps.size());
    std::iota(shown.begin(), shown.end(), 0);
    limits::check_pixels(options.size.value_or(whole.size()), {world.file});
    if (options.size) {
        const Point camera{ceil_coord(options.camera.x), ceil_coord(options.camera.y)};
        shown = world.maps_in(rect_at(corner(whole) + camera, *options.size));
    }

    std::list<Scene> scenes;
    Rect covered;
    for (const std::size_t index : shown) {
        run.progress("loading",
                     static_cast<double>(scenes.size()) / static_cast<double>(shown.size()));
        Map map = loader.load(index);
        covered = unite(covered, area_at(map, world.maps[index].position));
        const ClipSet clips = loader.clips_of(map);
        run.warn(scenes.emplace_back(std::move(map), clips, SceneOptions{.parts = layers.parts})
                     .warnings());
    }
    for (const std::string& name : layers.hidden) {
        const auto hides = [&](Scene& scene) { return hide_layers(scene, name); };
        if (std::ranges::count_if(scenes, hides) == 0) {
            run.warn({unknown_layer(world.file, name)});
        }
    }
    loader.drop_repeated_warnings();

    // As in Tiled, the whole picture follows the maps, whatever sizes the world states.
    whole = options.size ? whole : covered;
    ExportSubject subject(world.file, whole.size());
    auto scene = scenes.begin();
    for (const std::size_t index : shown) {
        subject.add(*scene, world.maps[index].corner(scene->index().origin()) - corner(whole));
        ++scene;
    }
    run.confirm_inputs();
    run.begin("drawing");
    return export_picture(subject, output, options);
}

void convert_tiled_world(Run& run, const Input& input, const fs::path& output,
                         const Conversion& conversion, const Settings& settings) {
    const bool is_scene = is_for_godot(output, conversion.for_godot);
    if (!is_scene && !is_tiled_world_name(output)) {
        throw UsageError(
            "a Tiled world becomes a .world, or a .tscn for Godot, with its maps beside it");
    }
    if (!conversion.sidecar_dir.empty()) {
        throw UsageError("a sidecar folder is for one map at a time, not for a Tiled world");
    }
    WorldLoader loader(run, input, settings);
    TiledWorld made = loader.world;
    for (const PlacedMap& placed : made.maps) {
        run.will_read({placed.file, input.files});
    }
    run.set().names_maps_itself = true;
    MapNamer namer(output, conversion);
    // By source file, placed as if the source lay at (0, 0).
    std::map<fs::path, PlacedMap> converted;
    for (std::size_t index = 0; index < made.maps.size(); ++index) {
        PlacedMap& placed = made.maps[index];
        const auto [known, is_new] = converted.try_emplace(placed.file);
        PlacedMap& result = known->second;
        if (is_new) {
            const Map map = loader.load(index);
            result.file = namer.name(map);
            const std::optional<Map> saved =
                add_conversion(run, map, loader.clips_of(map), result.file, conversion);
            // The origin of a scene for Godot is the top left of the map's whole picture.
            result.position =
                saved ? position_after(map, *saved, {}) : corner(Layout(map).picture());
            result.area = saved ? area_when_loaded(*saved, result.position) : Rect{};
        }
        placed = {result.file, placed.position + result.position,
                  moved(result.area, placed.position)};
    }
    run.outputs.add_bytes(
        is_scene ? godot::world_scene_text(made, output) : write_world(made, output), output);
    run.warn(std::exchange(run.set().warnings, {}));
    loader.drop_repeated_warnings();
}

}  // namespace tilereel::jobs
