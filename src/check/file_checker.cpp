#include "check/file_checker.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/clips/clip_choice.hpp"
#include "io/clips/sidecar.hpp"
#include "io/documents.hpp"
#include "io/image/decoders.hpp"
#include "io/tiled/automap_tiles.hpp"
#include "io/tiled/map_as_sheet.hpp"
#include "io/tiled/omissions.hpp"
#include "io/tiled/project.hpp"
#include "io/tiled/reader.hpp"
#include "io/tiled/world.hpp"
#include "mapgen/composite/composite_parts.hpp"
#include "mapgen/forecast.hpp"
#include "mapgen/generate/generate.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"
#include "runtime/scene/borrowed_map.hpp"
#include "tilereel/transform.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

/// The finding that an animated image is drawn still. `image` holds the animation, and `file` draws
/// from it.
Finding further_frames(const std::string& name, const fs::path& image, const fs::path& file,
                       const FileSource& files) {
    return {{Severity::warning,
             "not-drawn",
             {file},
             name + " is animated, but only its first frame is drawn",
             "lay its frames side by side in one sheet, and animate the tiles"},
            file_identity(image, files) + "\nanimated",
            file_identity(file, files)};
}

/// A Tiled map's own file, and those of its tilesets and templates.
std::vector<fs::path> documents_of(const Map& map) {
    std::set<fs::path> others;
    for (const Tileset& tileset : map.tilesets) {
        if (tileset.missing_source.empty() && !is_automap_tileset(tileset.source)) {
            others.insert(tileset.source);
        }
    }
    for_each_layer(map.layers, [&](const Layer& layer) {
        for (const MapObject& object : layer.objects) {
            others.insert(object.template_file);
        }
    });
    others.erase(fs::path());
    std::vector<fs::path> documents{map.file};
    documents.insert(documents.end(), others.begin(), others.end());
    return documents;
}

Diagnostic stale_size(const TiledWorld& world, const PlacedMap& placed, const Rect& area) {
    const auto words = [](const Rect& rect) {
        return fmt::format("{}x{} pixels from {},{}", rect.width, rect.height, rect.x, rect.y);
    };
    return {Severity::warning,
            "stale-size",
            {world.file},
            fmt::format("the world gives {} the {}, but it covers the {}, so a view can miss it",
                        quote(to_utf8(placed.file.filename())), words(placed.area), words(area)),
            "correct its width and height, or set them to 0 to have the map measured"};
}

/// Checks an editor state. If it has rooms, its world is planned too, since only that shows what
/// they lack, such as stairs.
void check_state(const EditorState& state, Diagnostics& found) {
    const auto has_no_rooms = [](const Composite& each) { return each.rooms.empty(); };
    if (std::ranges::all_of(make_composites(state, found), has_no_rooms)) {
        return;
    }
    Diagnostics planned;
    static_cast<void>(forecast_build(state, planned));
    for (Diagnostic& warning : planned) {
        if (std::ranges::count(found, warning.message, &Diagnostic::message) == 0) {
            add_warning(found, std::move(warning));
        }
    }
}

}  // namespace

LoadOptions FileChecker::lenient() const {
    LoadOptions options = loading_;
    options.missing_images = MissingImages::warn;
    return options;
}

bool FileChecker::is_animated(const fs::path& image) {
    if (!animated_.contains(image)) {
        animated_.emplace(image, decode_any_image(files_.read(image), image).animated);
    }
    return animated_[image];
}

void FileChecker::report_animated_sheets(const std::vector<Sheet>& sheets, const fs::path& file,
                                         Findings& found) {
    std::set<const Image*> seen;
    for (const Sheet& sheet : sheets) {
        if (!sheet.image || !seen.insert(sheet.image.get()).second) {
            continue;
        }
        if (sheet.embedded && decode_embedded(*sheet.embedded).animated) {
            found.push_back(further_frames("an embedded image", file, file, files_));
        } else if (!sheet.file.empty() && !is_map_used_as_sheet(sheet.file) &&
                   is_animated(sheet.file)) {
            found.push_back(
                further_frames("the image " + quote(sheet.path), sheet.file, file, files_));
        }
    }
}

/// Reports the parts of a map that load without a warning, but are not drawn or would not be saved.
void FileChecker::report_omissions(const Map& map, Diagnostics& read, Findings& found) {
    std::vector<Sheet> sheets;
    for_each_sheet(map, [&](const Sheet& sheet) { sheets.push_back(sheet); });
    report_animated_sheets(sheets, map.file, found);
    if (map.kind == MapKind::tiled) {
        report_undrawn_objects(map, read);
        std::vector<fs::path> documents = documents_of(map);
        std::erase_if(documents, [&](const fs::path& document) {
            return document != map.file && !searched_.insert(document).second;
        });
        report_unsaved_parts(documents, files_, map.project.get(), read);
    }
}

Findings FileChecker::bind(const Map& map, const ClipOptions& clips) {
    if (!clips_ || (!has_given_clips_ && clips_->sidecars != clips.tile_clips)) {
        clips_ = load_clips(clips, files_);
    }
    ClipSet own = *clips_;
    if (clips.searched && !has_given_clips_) {
        choose_own_clips(own, map.file, sheet_paths(map.tilesets));
    }
    return binding_findings(Scene(borrowed(map), own, {true, parts_}).warnings(), map, own, files_);
}

/// Checks what a world says about its maps. The maps' own faults are left to their own checks.
void FileChecker::check_world(const fs::path& file, Diagnostics& read, Checked& checked) {
    const TiledWorld world = load_tiled_world(file, files_);
    append(read, world.warnings);
    for (std::size_t index = 0; index < world.maps.size(); ++index) {
        const PlacedMap& placed = world.maps[index];
        try {
            const Rect area = measure_placed_map(world, index, files_);
            if (unite(area, placed.area) != placed.area) {
                add_warning(read, stale_size(world, placed, area));
            }
        } catch (const Error& error) {
            if (error.diagnostic().where.file == file) {
                read.push_back(error.diagnostic());
                continue;
            }
        }
        checked.members.push_back(placed.file);
    }
}

/// Loads and uses a file of any kind. `read` gets the readers' warnings, and `checked` the findings
/// whose cause is known here.
void FileChecker::use_file(const fs::path& file, const ClipOptions& clips, Diagnostics& read,
                           Checked& checked) {
    Findings& found = checked.findings;
    // A sidecar that cannot be parsed still loads, as empty, so only its name can tell its kind.
    const bool is_sidecar = is_sidecar_name(file) && files_.has(file);
    const FileKind kind = is_sidecar ? FileKind::sidecar : kind_of_file(file, files_);
    switch (kind == FileKind::unknown && is_project_name(file) ? FileKind::tiled_project : kind) {
        case FileKind::sidecar: return append(read, load_tile_anim_file(file, files_).warnings);
        case FileKind::aseprite_sheet: return append(read, import_aseprite(file, files_).warnings);
        case FileKind::tileset: {
            LoadedTileset loaded = load_tileset(file, lenient());
            append(read, loaded.warnings);
            return report_omissions(checked.map.emplace(Map{.tilesets = {std::move(loaded.tileset)},
                                                            .file = file,
                                                            .project = loaded.project}),
                                    read, found);
        }
        case FileKind::image:
            if (is_animated(file)) {
                found.push_back(further_frames("the image", file, file, files_));
            }
            return;
        case FileKind::object_template: {
            Loading loading(loading_);
            Map user{.layers = {{.objects = {read_template(file, loading)}}}, .file = file};
            apply_project(user, loading);
            append(read, loading.warnings);
            return report_unsaved_parts({file}, files_, user.project.get(), read);
        }
        case FileKind::editor_state: {
            const EditorState state = load_editor_state(file, {.files = files_});
            check_state(state, read);
            return report_animated_sheets(state.sheets, file, found);
        }
        case FileKind::tiled_project:
            return append(read, load_tiled_project(file, files_).warnings);
        case FileKind::tiled_world: return check_world(file, read, checked);
        case FileKind::generator_config:
            return generator::check_config(load_generator_config(file, files_), read);
        default: break;
    }
    const Map& map = checked.map.emplace(load_map_sharing(file, loading_, shared_));
    append(read, map.warnings);
    found = bind(map, clips);
    report_omissions(map, read, found);
}

FileChecker::Checked FileChecker::check(const fs::path& file, const ClipOptions& clips) {
    Checked checked;
    Diagnostics read;
    std::optional<Diagnostic> failure;
    try {
        use_file(file, clips, read, checked);
    } catch (const Error& error) {
        failure = error.diagnostic();
    }
    const Findings of_readers = reading_findings(read, files_);
    checked.findings.insert(checked.findings.begin(), of_readers.begin(), of_readers.end());
    if (failure) {
        checked.findings.push_back(reading_finding(*failure, files_));
    }
    return checked;
}

std::optional<Map> FileChecker::load_leniently(const fs::path& file) {
    try {
        return load_map_sharing(file, lenient(), shared_);
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace tilereel
