#include <fmt/format.h>

#include "console.hpp"
#include "io/documents.hpp"
#include "io/files/paths.hpp"
#include "io/json/diagnostics_tree.hpp"
#include "io/json/json_writer.hpp"
#include "mapgen/generate/generate.hpp"
#include "opening.hpp"
#include "runtime/model/text.hpp"
#include "runtime/model/warnings.hpp"

namespace fs = std::filesystem;

namespace tilereel::cli {
namespace {

void check_file(const fs::path& file, const Arguments& arguments, Diagnostics& found) {
    // A sidecar that cannot be parsed still loads, as empty, so only its name can tell its kind.
    const bool is_sidecar = ascii_lower(to_utf8(file)).ends_with(".tanim.json") && is_file(file);
    switch (is_sidecar ? FileKind::sidecar : kind_of_file(file)) {
        case FileKind::sidecar: return append(found, load_tile_anim_file(file).warnings);
        case FileKind::aseprite_sheet: return append(found, import_aseprite(file).warnings);
        case FileKind::tileset: return static_cast<void>(load_tileset(file, &found));
        case FileKind::image: return static_cast<void>(load_image(file));
        case FileKind::object_template: return check_template({}, file, found);
        case FileKind::editor_state:
            return static_cast<void>(composite(load_editor_state(file), found));
        case FileKind::generator_config:
            return generator::check_config(load_generator_config(file), found);
        default: break;
    }
    const Map map = load_map(file);
    append(found, map.warnings);
    append(found,
           TileLayerRenderer(map, clips_for(file, arguments), {.include_hidden_layers = true})
               .warnings());
}

}  // namespace

int run_check(const Arguments& arguments) {
    Diagnostics found;
    for (const fs::path& file : arguments.inputs) {
        try {
            with_progress("checking", [&] { check_file(file, arguments, found); });
        } catch (const Error& error) {
            found.push_back(error.diagnostic());
        }
    }
    const auto errors = std::count_if(found.begin(), found.end(), [](const Diagnostic& diagnostic) {
        return diagnostic.severity == Severity::error;
    });
    if (arguments.json) {
        fmt::print("{}", to_json(Value::Object{{"diagnostics", diagnostics_tree(found)}}));
    } else {
        report(found);
        say(fmt::format("{} checked: {}, {}", counted(std::ssize(arguments.inputs), "file"),
                        counted(errors, "error"), counted(std::ssize(found) - errors, "warning")));
    }
    return errors > 0 || (arguments.strict && !found.empty()) ? exit_failed : exit_done;
}

}  // namespace tilereel::cli
