#include "tilereel/check.hpp"

#include "io/clips/sidecar.hpp"
#include "io/documents.hpp"
#include "mapgen/generate/generate.hpp"
#include "runtime/model/warnings.hpp"
#include "tilereel/transform.hpp"

namespace tilereel {
namespace {

void use_file(const std::filesystem::path& file, const ClipOptions& clips, const FileSource& files,
              Diagnostics& found) {
    // A sidecar that cannot be parsed still loads, as empty, so only its name can tell its kind.
    const bool is_sidecar = is_sidecar_name(file) && files.has(file);
    switch (is_sidecar ? FileKind::sidecar : kind_of_file(file, files)) {
        case FileKind::sidecar:
            return append(found, load_tile_anim_file_from(files, file).warnings);
        case FileKind::aseprite_sheet:
            return append(found, import_aseprite_from(files, file).warnings);
        case FileKind::tileset: return static_cast<void>(load_tileset_from(files, file, &found));
        case FileKind::image: return static_cast<void>(decode_image(files.read(file), file));
        case FileKind::object_template: return check_template(files, file, found);
        case FileKind::editor_state:
            return static_cast<void>(composite(load_editor_state(file, {.files = files}), found));
        case FileKind::generator_config:
            return generator::check_config(load_generator_config_from(files, file), found);
        default: break;
    }
    const Map map = load_map(file, {.files = files});
    append(found, map.warnings);
    append(found, TileLayerRenderer(map, clips, {.include_hidden_layers = true}).warnings());
}

}  // namespace

Diagnostics check_file(const std::filesystem::path& file, const ClipOptions& clips,
                       const FileSource& files) {
    Diagnostics found;
    try {
        use_file(file, clips, files, found);
    } catch (const Error& error) {
        found.push_back(error.diagnostic());
    }
    return found;
}

}  // namespace tilereel
