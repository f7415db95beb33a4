#include "tilereel/check.hpp"

#include <set>

#include "io/clips/sidecar.hpp"
#include "io/documents.hpp"
#include "io/image/decoders.hpp"
#include "io/tiled/omissions.hpp"
#include "io/tiled/reader.hpp"
#include "mapgen/generate/generate.hpp"
#include "runtime/model/map_queries.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"
#include "tilereel/transform.hpp"

namespace fs = std::filesystem;

namespace tilereel {
namespace {

void report_further_frames(const DecodedImage& decoded, const std::string& name,
                           const fs::path& file, Diagnostics& found) {
    if (decoded.animated) {
        add_warning(found, {Severity::warning,
                            "not-drawn",
                            {file},
                            name + " is animated, but only its first frame is drawn",
                            "lay its frames side by side in one sheet, and animate the tiles"});
    }
}

/// The first of the sheets of `file` that is an animation.
void report_animated_sheet(const std::vector<Sheet>& sheets, const fs::path& file,
                           const FileSource& files, Diagnostics& found) {
    const std::size_t before = found.size();
    std::set<const Image*> seen;
    for (const Sheet& sheet : sheets) {
        if (found.size() > before || !sheet.image || !seen.insert(sheet.image.get()).second) {
            continue;
        }
        if (sheet.embedded) {
            report_further_frames(decode_embedded(*sheet.embedded), "an embedded image", file,
                                  found);
        } else if (!sheet.file.empty()) {
            report_further_frames(decode_any_image(files.read(sheet.file), sheet.file),
                                  "the image " + quote(sheet.path), file, found);
        }
    }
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

/// What loads without a word, but is not drawn or would not be saved.
void report_omissions(const Map& map, Diagnostics& found) {
    std::vector<Sheet> sheets;
    for_each_sheet(map, [&](const Sheet& sheet) { sheets.push_back(sheet); });
    report_animated_sheet(sheets, map.file, map.files, found);
    if (map.kind == MapKind::tiled) {
        report_undrawn_objects(map, found);
        report_unsaved_parts(documents_of(map), map.files, found);
    }
}

void use_file(const fs::path& file, const ClipOptions& clips, const FileSource& files,
              Diagnostics& found) {
    // A sidecar that cannot be parsed still loads, as empty, so only its name can tell its kind.
    const bool is_sidecar = is_sidecar_name(file) && files.has(file);
    switch (is_sidecar ? FileKind::sidecar : kind_of_file(file, files)) {
        case FileKind::sidecar:
            return append(found, load_tile_anim_file_from(files, file).warnings);
        case FileKind::aseprite_sheet:
            return append(found, import_aseprite_from(files, file).warnings);
        case FileKind::tileset:
            return report_omissions({.tilesets = {load_tileset_from(files, file, &found)},
                                     .file = file,
                                     .files = files},
                                    found);
        case FileKind::image:
            return report_further_frames(decode_any_image(files.read(file), file), "the image",
                                         file, found);
        case FileKind::object_template:
            check_template(files, file, found);
            return report_unsaved_parts({file}, files, found);
        case FileKind::editor_state: {
            const EditorState state = load_editor_state(file, {.files = files});
            static_cast<void>(composite(state, found));
            return report_animated_sheet(state.sheets, file, files, found);
        }
        case FileKind::generator_config:
            return generator::check_config(load_generator_config_from(files, file), found);
        default: break;
    }
    const Map map = load_map(file, {.files = files});
    append(found, map.warnings);
    append(found, TileLayerRenderer(map, clips, {.include_hidden_layers = true}).warnings());
    report_omissions(map, found);
}

}  // namespace

Diagnostics check_file(const fs::path& file, const ClipOptions& clips, const FileSource& files) {
    Diagnostics found;
    try {
        use_file(file, clips, files, found);
    } catch (const Error& error) {
        found.push_back(error.diagnostic());
    }
    return found;
}

}  // namespace tilereel
