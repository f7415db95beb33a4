#include "mapgen/project/file_checker.hpp"

#include <algorithm>

#include "io/clips/sidecar.hpp"
#include "io/documents.hpp"
#include "io/image/decoders.hpp"
#include "io/tiled/omissions.hpp"
#include "io/tiled/reader.hpp"
#include "mapgen/forecast.hpp"
#include "mapgen/generate/generate.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"
#include "runtime/render/scene.hpp"
#include "tilereel/transform.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

void report_further_frames(const std::string& name, const fs::path& file, Diagnostics& found) {
    add_warning(found, {Severity::warning,
                        "not-drawn",
                        {file},
                        name + " is animated, but only its first frame is drawn",
                        "lay its frames side by side in one sheet, and animate the tiles"});
}

/// A Tiled map's own file, and those of its tilesets and templates.
std::vector<fs::path> documents_of(const Map& map) {
    std::set<fs::path> others;
    for (const Tileset& tileset : map.tilesets) {
        others.insert(is_missing(tileset) ? fs::path() : tileset.source);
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

/// What rooms lack, such as stairs, shows only once their world is planned.
void check_state(const EditorState& state, Diagnostics& found) {
    const auto has_no_rooms = [](const Composite& each) { return each.rooms.empty(); };
    if (std::ranges::all_of(composite(state, found), has_no_rooms)) {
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

bool FileChecker::is_animated(const fs::path& image) {
    if (!animated_.contains(image)) {
        animated_.emplace(image, decode_any_image(files_.read(image), image).animated);
    }
    return animated_[image];
}

/// The first of the sheets of `file` that is an animation.
void FileChecker::report_animated_sheet(const std::vector<Sheet>& sheets, const fs::path& file,
                                        Diagnostics& found) {
    std::set<const Image*> seen;
    for (const Sheet& sheet : sheets) {
        if (!sheet.image || !seen.insert(sheet.image.get()).second) {
            continue;
        }
        if (sheet.embedded && decode_embedded(*sheet.embedded).animated) {
            return report_further_frames("an embedded image", file, found);
        }
        if (!sheet.file.empty() && is_animated(sheet.file)) {
            return report_further_frames("the image " + quote(sheet.path), file, found);
        }
    }
}

/// What loads without a word, but is not drawn or would not be saved.
void FileChecker::report_omissions(const Map& map, Diagnostics& found) {
    std::vector<Sheet> sheets;
    for_each_sheet(map, [&](const Sheet& sheet) { sheets.push_back(sheet); });
    report_animated_sheet(sheets, map.file, found);
    if (map.kind == MapKind::tiled) {
        report_undrawn_objects(map, found);
        std::vector<fs::path> documents = documents_of(map);
        std::erase_if(documents, [&](const fs::path& document) {
            return document != map.file && !searched_.insert(document).second;
        });
        report_unsaved_parts(documents, files_, found);
    }
}

void FileChecker::use_file(const fs::path& file, const ClipOptions& clips, Checked& checked) {
    Diagnostics& found = checked.findings;
    // A sidecar that cannot be parsed still loads, as empty, so only its name can tell its kind.
    const bool is_sidecar = is_sidecar_name(file) && files_.has(file);
    switch (is_sidecar ? FileKind::sidecar : kind_of_file(file, files_)) {
        case FileKind::sidecar:
            return append(found, load_tile_anim_file_from(files_, file).warnings);
        case FileKind::aseprite_sheet:
            return append(found, import_aseprite_from(files_, file).warnings);
        case FileKind::tileset:
            return report_omissions(
                checked.map.emplace(
                    Map{.tilesets = {load_tileset_from(files_, file, &found)}, .file = file}),
                found);
        case FileKind::image:
            if (is_animated(file)) {
                report_further_frames("the image", file, found);
            }
            return;
        case FileKind::object_template:
            check_template(files_, file, found);
            return report_unsaved_parts({file}, files_, found);
        case FileKind::editor_state: {
            const EditorState state = load_editor_state(file, {.files = files_});
            check_state(state, found);
            return report_animated_sheet(state.sheets, file, found);
        }
        case FileKind::generator_config:
            return generator::check_config(load_generator_config_from(files_, file), found);
        default: break;
    }
    const Map& map = checked.map.emplace(load_map_sharing(file, {.files = files_}, shared_));
    append(found, map.warnings);
    if (!clips_ || clips_->sidecars != clips.tile_clips) {
        clips_ = load_clips(clips, files_);
    }
    append(found,
           Scene(map, *clips_, {.include_hidden_layers = true}, Purpose::checking).warnings());
    report_omissions(map, found);
}

FileChecker::Checked FileChecker::check(const fs::path& file, const ClipOptions& clips) {
    Checked checked;
    try {
        use_file(file, clips, checked);
    } catch (const Error& error) {
        checked.findings.push_back(error.diagnostic());
    }
    return checked;
}

std::optional<Map> FileChecker::load_leniently(const fs::path& file) {
    try {
        return load_map_sharing(file, {.missing_images = MissingImages::warn, .files = files_},
                                shared_);
    } catch (const Error&) {
        return std::nullopt;
    }
}

}  // namespace tilereel
